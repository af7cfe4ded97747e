// Lets a search go on after an edit. The sectors that the edit touched are forgotten, and offered their values again.
// What lies behind them is left: where the edit made a way cheaper it will be lowered in turn, and where it made one
// dearer it is too low. So the start's value stays a lower bound, and a path that can still be traced is a cheapest one.
import { Compass, Point } from '../base/geometry';
import { SECTOR_SIDE } from '../base/terms';
import { Cover } from '../map/cover';
import { firstLink, hasLinkInSector } from '../map/links';
import { SECTOR_CELLS } from '../map/sector';
import { blankPage } from './pages';
import { NO_PAGE, Search } from './search';

function askAgain(search: Search, point: Point): bool {
  const page = search.clearance.inSectors(point) ? search.pageAt(point) : NO_PAGE;
  if (page == NO_PAGE || !search.pages[page].filled) return false;
  search.enqueue(page, 0);
  return true;
}

/** The sector at `origin` has changed. Returns whether that bears on the search. Its seeds are the caller's to set again. */
export function mendSector(search: Search, origin: Point): bool {
  const links = search.weigher.forward ? search.clearance.landings : search.clearance.departures;
  const sector = search.clearance.sectorIndexOf(origin);
  const page = search.pageAt(origin);
  let touched = page != NO_PAGE;
  if (touched) blankPage(search, search.pages[page]);
  for (let way = 0; way < 8; way++) if (askAgain(search, origin + Compass.delta(way) * SECTOR_SIDE)) touched = true;
  for (let i = firstLink(links, sector * SECTOR_CELLS); hasLinkInSector(links, i, sector); i++) {
    if (askAgain(search, links[i].there)) touched = true;
  }
  return touched;
}

/** Adds to `cover` all that the search's moves lead to from the sector at `origin`. */
export function coverSector(search: Search, origin: Point, cover: Cover): void {
  const links = search.weigher.forward ? search.clearance.departures : search.clearance.landings;
  const sector = search.clearance.sectorIndexOf(origin);
  cover.add(origin, origin, SECTOR_SIDE);
  for (let i = firstLink(links, sector * SECTOR_CELLS); hasLinkInSector(links, i, sector); i++) {
    cover.add(links[i].there, links[i].there, 0);
  }
}
