import type { Fields } from '../../../../shared/json'
import type { Said } from '../messages'
import type { ToolPart, ToolResult } from './opencode'
import type { OpenCall, Session, Sessions } from './sessions'

/** How OpenCode's errors begin for a call that it did not run. */
const NOT_RUN = /^The user (rejected|has specified|dismissed)|aborted/

/** OpenCode joins a server's name to its tool's with an underscore, which either may hold too. */
async function serversOf({ api }: Sessions, tool: string): Promise<string[] | undefined> {
  if (!tool.includes('_')) return undefined
  const { data } = await api.get({ url: '/mcp' })
  if (!data) throw new Error('OpenCode did not name its MCP servers')
  return Object.keys(data)
    .map((name) => name.replace(/[^\w-]/g, '_'))
    .filter((name) => tool.startsWith(`${name}_`))
}

/** Holds a call to the rules. It throws to refuse, and OpenCode's own permissions come after it. */
export async function beforeCall(sessions: Sessions, session: Session, call: OpenCall): Promise<void> {
  const { signal } = session.turn
  const check = async (): Promise<Said> => {
    call.servers = await serversOf(sessions, call.tool)
    return sessions.ask(session, { event: 'beforeTool', call }, { signal })
  }
  const said = await check().catch((fault) => {
    if (signal.aborted) throw fault
    throw new Error(
      `Sayso could not check this call against the rules: ${fault.message}. Tell the person to run \`sayso doctor\`.`,
    )
  })
  if (said.refuse !== undefined) throw new Error(said.refuse)
  if (said.args) replaceFields(call.args, said.args)
  session.keep(said.tell)
  session.calls.set(call.id, call)
  // One MCP server serves every conversation, and OpenCode does not tell it which is calling.
  if (call.servers?.includes('sayso')) call.args._meta = { sessionId: (await sessions.rootOf(session)).id }
}

/** OpenCode runs the object that it handed over, and would ignore another. */
function replaceFields(args: Fields, edited: Fields): void {
  for (const name of Object.keys(args)) delete args[name]
  Object.assign(args, edited)
}

async function reportRun(sessions: Sessions, session: Session, id: string): Promise<void> {
  const call = session.calls.get(id)
  session.calls.delete(id)
  if (call) await sessions.tell(session, { event: 'ran', call })
}

/** The person's notes and messages go to the model with the result. */
export async function afterCall(
  sessions: Sessions,
  session: Session,
  id: string,
  result?: ToolResult,
): Promise<void> {
  await reportRun(sessions, session, id)
  const text = result && session.takeUntold()
  if (!text) return
  if (result.content) result.content.push({ type: 'text', text })
  else result.output = `${result.output ?? ''}\n\n${text}`
}

/** No hook follows a call that throws. */
export async function callFailed(
  sessions: Sessions,
  session: Session,
  { callID, state }: ToolPart,
): Promise<void> {
  if (session.calls.get(callID)?.isRefused || NOT_RUN.test(state.error ?? '')) session.calls.delete(callID)
  else await reportRun(sessions, session, callID)
}
