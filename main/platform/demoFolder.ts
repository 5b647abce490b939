import { existsSync } from 'node:fs'
import { join } from 'node:path'

/** This file marks a data folder as the demo's. It is soon removed, so nothing lasting may point at it. */
export const DEMO_MARK = 'demo'

export const isDemoFolder = (home: string): boolean => existsSync(join(home, DEMO_MARK))
