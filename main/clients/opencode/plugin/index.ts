// The plugin that setup writes into OpenCode's settings. It runs in OpenCode, and decides nothing by itself.
import { existsSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import type { Fields } from '../../../../shared/json'
import { CONVERSATION_VARIABLE, type PluginSettings } from '../messages'
import { askByDefault } from './asking'
import { afterCall, beforeCall, callFailed } from './calls'
import type { Config, Event, Part, PluginInput, ToolResult } from './opencode'
import { promptCloses, promptShows } from './prompts'
import { type Session, Sessions } from './sessions'
import { promptSaved, sessionEnds, turnBegins, turnEnds } from './turns'

declare const SETTINGS: PluginSettings

type AboutCall = { tool: string; sessionID: string; callID: string }

/** The person's own copy and a project's are handed the same input, and one of them is enough. */
const TAKEN = Symbol.for('sayso.plugin')

async function onEvent(sessions: Sessions, session: Session, { type, properties }: Event): Promise<void> {
  switch (type) {
    case 'session.created':
    case 'session.updated':
      session.isNew ||= type === 'session.created'
      session.info = properties.info
      return
    case 'session.deleted':
      return sessionEnds(sessions, session)
    case 'session.error':
      session.failure = properties.error
      return
    case 'session.status': {
      const wasBusy = session.isBusy
      session.isBusy = properties.status.type !== 'idle'
      if (!session.isBusy) return wasBusy ? turnEnds(sessions, session) : undefined
      session.failure = undefined
      session.awaitsTurn = false
      return
    }
    case 'message.updated':
      session.log.noteMessage(properties.info)
      return promptSaved(sessions, session)
    case 'message.part.delta':
      return session.log.noteWords(properties.partID, properties.delta)
    case 'message.part.updated': {
      const { part } = properties
      session.log.notePart(part)
      return part.type === 'tool' && part.state.status === 'error'
        ? callFailed(sessions, session, part)
        : undefined
    }
    case 'permission.asked':
    case 'question.asked':
      return promptShows(sessions, session, properties)
    case 'permission.replied':
    case 'question.replied':
    case 'question.rejected':
      return promptCloses(sessions, session, properties.requestID, 'promptAnswered')
  }
}

export async function Sayso(input: PluginInput): Promise<object> {
  if (TAKEN in input) return SETTINGS.asks ? { config: askByDefault } : {}
  Object.assign(input, { [TAKEN]: true })
  const sessions = new Sessions(input, SETTINGS)
  return {
    config(config: Config): void {
      sessions.place.shell = config.shell || process.env.SHELL
      if (SETTINGS.asks) askByDefault(config)
      const isInstalled = SETTINGS.mcp.some((word) => isAbsolute(word) && existsSync(word))
      if (isInstalled) config.mcp = { sayso: { type: 'local', command: SETTINGS.mcp }, ...config.mcp }
    },
    event({ event }: { event: Event }): void {
      const id = event.properties?.sessionID
      // OpenCode's own dialog still shows, whatever goes wrong here.
      if (id) onEvent(sessions, sessions.of(id), event).catch(() => {})
    },
    'chat.message': ({ sessionID }: { sessionID: string }, { parts }: { parts: Part[] }) =>
      turnBegins(sessions, sessions.of(sessionID), parts),
    'tool.execute.before': ({ tool, sessionID, callID }: AboutCall, { args }: { args?: Fields }) =>
      beforeCall(sessions, sessions.of(sessionID), { id: callID, tool, args: args ?? {} }),
    'tool.execute.after': ({ sessionID, callID }: AboutCall, result?: ToolResult) =>
      afterCall(sessions, sessions.of(sessionID), callID, result),
    async 'shell.env'({ sessionID }: { sessionID?: string }, { env }: { env: Fields }): Promise<void> {
      if (sessionID) env[CONVERSATION_VARIABLE] = (await sessions.rootOf(sessions.of(sessionID))).id
    },
    dispose: () => Promise.all([...sessions.all.values()].map((session) => sessionEnds(sessions, session))),
  }
}
