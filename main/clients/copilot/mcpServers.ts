import { join } from 'node:path'
import { type Fields, fieldsOf, listOf } from '../../../shared/json'
import { findRepository } from '../../platform/repository'
import { userCaches } from '../../platform/userFolders'
import { copilotFolder, jsonFilesIn, settingsIn } from './folder'

const READING_NAME = /^(get|list|search|read)[_A-Z-]|_read$/

const cacheFolder = (env: NodeJS.ProcessEnv): string =>
  env.COPILOT_CACHE_HOME || join(userCaches(env), 'copilot')

/** The tools that its servers have listed, each with its `serverName`. */
async function listedTools(env: NodeJS.ProcessEnv): Promise<Fields[]> {
  const lists = await Promise.all(jsonFilesIn(join(cacheFolder(env), 'mcp-tools')).map(settingsIn))
  return lists.flatMap(({ serverName, tools }) => listOf(tools).map((tool) => ({ ...tool, serverName })))
}

/** The servers that a tool called `server-tool` may belong to. */
export async function serversFor(toolName: string, cwd: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const listed = (await listedTools(env)).filter(
    ({ serverName, name }) => `${serverName}-${name}` === toolName,
  )
  if (listed.length > 0) return listed.map(({ serverName }) => String(serverName))
  const folders = [cwd, findRepository(cwd)?.worktree ?? cwd]
  const paths = folders.flatMap((folder) => [join(folder, '.mcp.json'), join(folder, '.github', 'mcp.json')])
  const files = await Promise.all([join(copilotFolder(env), 'mcp-config.json'), ...paths].map(settingsIn))
  return ['github-mcp-server', ...files.flatMap((file) => Object.keys(fieldsOf(file.mcpServers ?? file)))]
}

/** Copilot runs such a tool unasked. Where it has kept no list of the server's tools, the name must do. */
export async function isReadOnly(server: string, tool: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const listed = (await listedTools(env)).filter(
    ({ serverName, name }) => serverName === server && name === tool,
  )
  if (listed.length === 0) return READING_NAME.test(tool)
  return listed.some(({ annotations }) => fieldsOf(annotations).readOnlyHint === true)
}
