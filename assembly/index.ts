// The whole boundary between the kernels and js/.
export * from './base/exports';
export * from './closest/exports';
export * from './crowd/exports';
export * from './field/exports';
export * from './hierarchy/exports';
export * from './map/exports';
export * from './path/exports';
export * from './query/exports';
export * from './swarm/exports';
