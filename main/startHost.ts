import { chmodSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, SaysoError } from '../shared/contract/errors'
import { startAutopilot } from './clients/autopilot/startAutopilot'
import { readFailure } from './clients/readFailure'
import { readToolCall } from './clients/readToolCall'
import { addRelayToLauncher } from './clients/setup/relayLines'
import { jumpHandlers } from './host/agents/jumpHandlers'
import { messageHandlers } from './host/agents/messageHandlers'
import { showAnswerInChat } from './host/agents/sessionChat'
import { startAgents } from './host/agents/startAgents'
import { askingHandlers } from './host/asking/handlers'
import { reportHandlers } from './host/asking/reportHandlers'
import { Config } from './host/config/config'
import { preferenceHandlers } from './host/config/preferences'
import { LOCAL_CREDENTIAL, OWNER, type Perform } from './host/core/caller'
import { Core } from './host/core/core'
import { type Part, performer } from './host/core/perform'
import { decidingHandlers } from './host/deciding/handlers'
import { screenHandlers } from './host/deciding/screenHandlers'
import { startHeldReplies } from './host/delivery/heldReplies'
import { inboxHandlers } from './host/delivery/inboxHandlers'
import { startGate } from './host/gate/startGate'
import { catchUp } from './host/hooks/catchUp'
import { startHooks } from './host/hooks/startHooks'
import { Approvers } from './host/people/approvers'
import { credentialHandlers } from './host/people/credentialHandlers'
import { locate } from './host/people/locate'
import { People } from './host/people/people'
import { peopleHandlers } from './host/people/peopleHandlers'
import { handleLoss, startBackups } from './host/records/backups/startBackups'
import { startRecords } from './host/records/startRecords'
import { createSummaries, type Summaries } from './host/review/summaries'
import { HookStops } from './host/stops/hookStops'
import { Stops } from './host/stops/stops'
import { lockFolder } from './host/store/folderLock'
import { openStore } from './host/store/store'
import { startTeam } from './host/team/startTeam'
import { type Clock, systemClock } from './platform/clock'
import { type HostFile, readHostFile, writeHostData } from './platform/dataFolder'
import { FolderHasHost } from './platform/hostProcess'
import { packageRoot } from './platform/installation'
import { startChannels } from './transports/chat/startChannels'
import type { HooksServed } from './transports/http/hookRelay'
import type { Served } from './transports/http/requestListener'
import { startHttp } from './transports/http/startHttp'
import { startPush } from './transports/push/startPush'

export interface HostOptions {
  home: string
  kind: HostFile['kind']
  port?: number
  /** Also counts as the owner's credential, for this run. */
  ownerToken?: string
  clock?: Clock
}

export interface Host {
  url: string
  core: Core
  config: Config
  perform: Perform
  summaries: Summaries
  signInLink(): string
  stop(): Promise<void>
}

/** Wires the parts of a host in order. The desktop app and `sayso serve` both start here. */
export async function startHost({
  home,
  kind,
  port,
  ownerToken,
  clock = systemClock,
}: HostOptions): Promise<Host> {
  const parts: Part[] = []
  const add = <P extends Part>(part: P): P => {
    parts.push(part)
    return part
  }
  const stop = async (): Promise<void> => {
    for (const part of parts.splice(0).reverse()) await part.stop?.()
  }

  try {
    add({ stop: takeFolder(home) })
    const store = openStore(home)
    add({ stop: store.close })
    const core = add(new Core(store, clock, readToolCall, locate))
    await handleLoss(core, home)
    const config = add(new Config(home, store.settings))
    const perform = performer(core, parts)
    // Before the next wait, in which a snooze that ran out while there was no host may end.
    const push = add(startPush(core, config))

    const approvers = new Approvers(store)
    const summaries = add(createSummaries(core))
    const { checkEdit, headline, evidence } = add(startGate(core, config))
    core.onSave(showAnswerInChat)
    const agents = add(startAgents(core))
    const team = add(await startTeam(core))
    team.onMention(push.addMention)
    const stops = new Stops(core, agents.presence)
    add({
      agent: { ...askingHandlers(core, evidence), ...reportHandlers(core, stops), ...inboxHandlers(core) },
    })
    add({
      person: {
        ...decidingHandlers(core, approvers, checkEdit, evidence),
        ...screenHandlers(core, agents.roster, team.reading),
        ...messageHandlers(core),
        ...jumpHandlers(core),
      },
    })
    add(await startHeldReplies(core, agents.presence))
    const hookStops = add(new HookStops(core, stops, agents.presence, headline, readFailure))
    add(startHooks(core, home, perform, agents, hookStops, () => import('./clients/setup/forHost')))
    const chat = add(startChannels(core, config, perform, approvers))
    // Some may have died while there was no host. By now every part that must hear of that is listening.
    await agents.presence.look()
    add(await catchUp(core, home, perform))
    add(startRecords(core, config))
    add(startBackups(core, home))
    const rendererFolder = join(packageRoot(), 'out', 'renderer')
    const people = new People(core, approvers, home, ownerToken)
    add(people.credentials)
    const served: Served & HooksServed = {
      people,
      perform,
      authorize: core.authorize,
      feed: core.feed,
      pages: summaries,
      rendererFolder,
      loadMcp: () => import('./clients/mcp/forHost'),
      answerHook: async (hook) => (await import('./clients/hooks/forHost')).answerInHost(home, hook),
    }
    const http = add(await startHttp(core, config, served, port))
    add(credentialHandlers(people, http))
    add(peopleHandlers(core, people, chat.unlink))
    const asLocalAgent = { role: 'agent', credential: LOCAL_CREDENTIAL } as const
    const autopilot = add(startAutopilot((name, input, signal) => perform(name, input, asLocalAgent, signal)))
    add({
      person: preferenceHandlers(core, (preferences) => autopilot.turn(preferences.autopilot), team.reassign),
    })
    const url = http.localUrl
    const { agentToken } = people.folderTokens
    const signInLink = (): string =>
      `${url}/#pair=${people.pairing.invite({ person: OWNER, by: OWNER, pairedBy: null }).code}`
    const { secret } = http
    writeHostData(home, 'host.json', { url, pid: process.pid, agentToken, secret, kind } satisfies HostFile)
    addRelayToLauncher(home)
    return { url, core, config, perform, summaries, signInLink, stop }
  } catch (cause) {
    await stop()
    throw isDiskFault(cause) ? unusable(home, cause) : cause
  }
}

function isDiskFault(cause: unknown): boolean {
  return (
    cause instanceof Error && 'code' in cause && ['ENOSPC', 'EDQUOT', 'EROFS'].includes(String(cause.code))
  )
}

function unusable(home: string, cause: unknown): SaysoError {
  return new SaysoError(
    'ERR_STORAGE',
    `The data folder ${home} cannot be used (${messageOf(cause)}).`,
    'Make it a writable folder of your own, on a disk with room, or set SAYSO_HOME to another.',
  )
}

function takeFolder(home: string): () => void {
  try {
    mkdirSync(home, { recursive: true })
    chmodSync(home, 0o700)
  } catch (cause) {
    throw unusable(home, cause)
  }
  const release = lockFolder(home)
  if (release) return release
  const host = readHostFile(home)
  const names = {
    desktop: 'the desktop app',
    serve: '`sayso serve`',
    background: 'one that an agent started',
  }
  throw new FolderHasHost(
    'ERR_FORBIDDEN',
    `${home} already has a host${host ? `: ${names[host.kind]}, process ${host.pid}, at ${host.url}` : ''}.`,
    host && !host.secret
      ? 'It is an older version. Restart Sayso: quit it or stop that process, then run `sayso`.'
      : 'Run `sayso` to open it, stop that process, or set SAYSO_HOME to another folder.',
  )
}
