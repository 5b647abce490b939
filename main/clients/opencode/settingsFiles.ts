import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

export const opencodeFolder = (): string =>
  resolve(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode')

const NAMES = ['opencode.json', 'opencode.jsonc']

/** The person's own settings files, or a project's. Of two that differ, the later counts. */
export function settingsFiles(project?: string): string[] {
  if (!project) return ['config.json', ...NAMES].map((name) => join(opencodeFolder(), name))
  return [project, join(project, '.opencode')].flatMap((folder) => NAMES.map((name) => join(folder, name)))
}
