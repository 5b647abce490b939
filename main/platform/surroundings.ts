/** What a program is started with. It is `process`, unless the host is working for another program. */
export type Surroundings = Pick<NodeJS.Process, 'env' | 'ppid'>
