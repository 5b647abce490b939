import { isAbsolute } from 'node:path'
import { messageOf } from '../../../shared/contract/errors'
import { LIMITS, sizeInWords } from '../../../shared/contract/limits'
import { SECOND } from '../../../shared/duration'
import { type Fields, fieldsOf, textOf } from '../../../shared/json'
import { isRunning } from '../../platform/isRunning'
import { acknowledge } from '../../sdk/connection/outcomes'
import { collect, reportRun } from '../../sdk/gate/passGate'
import { heldName } from '../../sdk/heldRuns'
import type { ClientAdapter, ClientEvent, Reply } from '../adapter'
import { CLIENTS } from '../list'
import { type Answer, clientPid, type Hook, hostFor } from './hook'
import { ownProcess, type Runner } from './runner'
import { outputOf, readInput, write } from './stdio'
import { beforeTool, onDialog, onPermission } from './toolHooks'
import { reportEvent, wakeWhenWanted } from './turnHooks'

/** `sayso doctor` sends this in a client's place. It leaves no card, agent or Session behind. */
export const DOCTOR_PROBE: string = '{"hook_event_name":"SaysoDoctor"}'

async function readEvent(
  client: ClientAdapter,
  fields: Fields,
  runner: Runner,
): Promise<ClientEvent | undefined> {
  const event = client.readEvent(fields)
  // Such a path starts from the folder that the hook runs in.
  const paths = [event?.cwd ?? '.', textOf(fields.transcript_path) ?? []].flat()
  if (event && !paths.every((path) => isAbsolute(path))) runner.needOwnProcess()
  if (!event || !('call' in event) || !client.omitsWorkdir?.(event.call)) return event
  return (await import('./workdir')).withWorkdir(client, fields, event)
}

function answer(hook: Hook, event: ClientEvent): Promise<Answer> {
  if (event.type === 'beforeTool') return beforeTool(hook, event.call, event.asks)
  if (event.type === 'permission') return onPermission(hook, event.call, event.offers)
  if (event.type === 'dialog') return onDialog(hook, event.call, event.card)
  return event.type === 'notice' ? Promise.resolve({}) : reportEvent(hook, event)
}

/** `sayso acp` has this conversation's prompts and turns. It sees no call that runs unasked, so the rules hold here. */
async function answerBehindProxy(hook: Hook, event: ClientEvent): Promise<Answer> {
  if (event.subagent && hook.client.acp?.hidesSubagents) return answer(hook, event)
  if (event.type === 'beforeTool') return beforeTool(hook, event.call)
  return event.type === 'ran' ? reportEvent(hook, event) : {}
}

function answerer({ conversation }: ClientEvent, wake: boolean, { env }: Runner): typeof answer {
  const isHeld = conversation !== undefined && heldName(conversation, env) !== undefined
  if (isHeld) return answerBehindProxy
  return wake ? wakeWhenWanted : answer
}

/** On a fault it says nothing, which leaves the client to its own prompt. Only `needOwnProcess` makes it reject. */
export async function answerHook(
  client: ClientAdapter,
  json: string,
  wake: boolean,
  runner: Runner = ownProcess(),
): Promise<Reply & { confirm?(): Promise<void>; undelivered?(): Promise<void> }> {
  try {
    if (json === DOCTOR_PROBE) {
      runner.needOwnProcess()
      const { verdict } = await hostFor(client, runner, process.cwd()).call('check', {
        tool: 'mcp__sayso__list',
      })
      return { stdout: { verdict } }
    }
    if (Buffer.byteLength(json) > LIMITS.requestBytes)
      throw new Error(`it is over the limit of ${sizeInWords(LIMITS.requestBytes)}`)
    const sent = fieldsOf(JSON.parse(json))
    // The client that borrowed this hook has its own, under its own name.
    if (CLIENTS.some(({ borrowsHooks }) => borrowsHooks?.of === client.id && borrowsHooks.sent(sent)))
      return {}
    const fields = (await client.completeFields?.(sent, runner.env)) ?? sent
    const event = await readEvent(client, fields, runner)
    // The client that Autopilot starts is held to the rules, but is no agent for the person to talk to.
    if (!event || (runner.env.SAYSO_AUTOPILOT === '1' && event.type !== 'beforeTool')) return {}
    const { cwd = process.cwd(), subagent, subagentId } = event
    const hook = {
      client,
      fields,
      cwd,
      subagent,
      subagentId,
      runner,
      host: hostFor(client, runner, cwd, event),
    }
    const { verdict, delivers = [], spent, refusal } = await answerer(event, wake, runner)(hook, event)
    const reply = verdict && client.reply(verdict, event.type, fields)
    return {
      ...reply,
      confirm: () => (refusal ? collect(hook.host, refusal) : acknowledge(hook.host, ...delivers)),
      undelivered: () => reportRun(hook.host, spent, 'The agent ended.'),
    }
  } catch (fault) {
    runner.needOwnProcess()
    const call = client.salvageCall(json)
    // Silence lets a tool run, so it takes knowing that nothing covers this call.
    const mayStop =
      call &&
      (await import('./noHost').then(({ mayBeCovered }) => mayBeCovered(json, call)).catch(() => true))
    const text = `Sayso could not check this call against the rules: ${messageOf(fault)}. Tell the person to run \`sayso doctor\`.`
    return mayStop ? client.reply({ type: 'deny', text }, 'beforeTool', {}) : {}
  }
}

/** A killed client leaves its hook behind, which would keep a card open that nobody can act on. */
function endWithClient(client: ClientAdapter): void {
  const parent = process.ppid
  const pid = clientPid(client, process.env) ?? parent
  if (pid <= 0) return
  // The exit code is one that stops the tool, in case someone is still there to read it.
  const check = (): void => {
    // On Windows a process keeps its parent's number after that has ended.
    if (process.ppid !== parent || ![parent, pid].every(isRunning)) process.exit(2)
  }
  setInterval(check, SECOND).unref()
}

/** Answers the hook on standard input, and resolves to the exit code that the client expects. */
export async function runHook(client: ClientAdapter, { wake }: { wake: boolean }): Promise<number> {
  if (!wake) endWithClient(client)
  const { confirm, undelivered, ...reply } = await answerHook(client, await readInput(), wake)
  const { stdout, stderr, exitCode } = outputOf(reply)
  try {
    await write('stdout', stdout)
    await write('stderr', stderr)
  } catch (cause) {
    await undelivered?.()
    throw cause
  }
  await confirm?.()
  return exitCode
}
