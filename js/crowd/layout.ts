import { kernels } from '../engine/runtime.js';

type UnitField = 'credit' | 'glideEnd' | 'glideCost' | 'at' | 'previous' | 'heading' | 'state' | 'quarry' | 'id';

let cached: Readonly<Record<UnitField, number>> | undefined;

/** Where the kernels keep each field within a unit, in bytes. Those before `id` are plain numbers. */
export function layout(): Readonly<Record<UnitField, number>> {
  cached ??= {
    credit: kernels().UNIT_CREDIT.value,
    glideEnd: kernels().UNIT_GLIDE_END.value,
    glideCost: kernels().UNIT_GLIDE_COST.value,
    at: kernels().UNIT_AT.value,
    previous: kernels().UNIT_PREVIOUS.value,
    heading: kernels().UNIT_HEADING.value,
    state: kernels().UNIT_STATE.value,
    id: kernels().UNIT_ID.value,
    quarry: kernels().UNIT_QUARRY.value,
  };
  return cached;
}
