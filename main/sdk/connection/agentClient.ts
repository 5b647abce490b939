import { resolve } from 'node:path'
import type { AgentInput, AgentOperation, AgentResult } from '../../../shared/contract'
import { SaysoError } from '../../../shared/contract/errors'
import { SECOND } from '../../../shared/duration'
import { dataFolder } from '../../platform/dataFolder'
import { type Identity, type IdentityOptions, identify, runIn } from '../identity'
import { terminalOf } from '../terminal'
import { BLOCKED, hostElsewhere, hostHere, loopbackBlocked, noHost } from './findHost'
import { request } from './request'
import { Frozen, Unproven, Unreachable } from './unreachable'

export interface ClientOptions extends IdentityOptions {
  /** Start a host when none runs. Default: unless `SAYSO_AUTOSTART=0`. */
  autostart?: boolean
  /** Gets progress messages for a person who is watching. Without it, a frozen host is a process warning. */
  onProgress?(words: string): void
  /** A frozen host ends even a long wait. For a caller that can tell nobody of it while it waits. */
  leavesFrozenHost?: boolean
}

export interface CallOptions {
  signal?: AbortSignal
  /** How long it looks for a lost host. Default: what is left of its wait, and a few seconds at least. */
  patienceMs?: number
  /** Nobody is kept waiting by this call, so it spares the host its pings. */
  unwatched?: boolean
}

export interface AgentClient {
  identity: Identity
  /** The host is on another machine, and cannot read this one's files. */
  remote: boolean
  leavesFrozenHost: boolean
  call<Name extends AgentOperation>(
    name: Name,
    input: AgentInput<Name>,
    options?: CallOptions,
  ): Promise<AgentResult<Name>>
}

const LEAST_PATIENCE_MS = 5 * SECOND

/** Sent twice, these would show twice. All the others are safe to repeat. */
const SENT_ONCE: string[] = ['report', 'turn', 'post', 'send']

/** How an agent reaches its host: finds or starts it, says who is calling, and rides out a restart. */
export function agentClient(options: ClientOptions = {}): AgentClient {
  const { env = process.env, onProgress, leavesFrozenHost = false } = options
  const home = dataFolder(env)
  const identity = identify({ ...options, cwd: resolve(options.cwd ?? '.') })
  const elsewhere = hostElsewhere(env, env.SAYSO_TOKEN)
  const mayStart = !elsewhere && (options.autostart ?? env.SAYSO_AUTOSTART !== '0')
  const terminal = elsewhere
    ? undefined
    : terminalOf(options.run ?? runIn(env), identity.cwd, { env, ppid: process.ppid })
  let hasMetHost = false

  /** Resolves to whether the folder turned out to have a host already. */
  async function startHost(): Promise<boolean> {
    const { FolderHasHost, spawnHost } = await import('../../platform/hostProcess')
    const { child, ready } = spawnHost({ home, kind: 'background' })
    try {
      await ready
      child.disconnect()
      child.unref()
      onProgress?.('Run `sayso` to answer.')
      return false
    } catch (cause) {
      if (cause instanceof FolderHasHost) return true
      throw cause instanceof SaysoError ? new SaysoError('ERR_NO_HOST', cause.message, cause.next) : cause
    }
  }

  async function call(
    name: string,
    input: object,
    { signal, patienceMs, unwatched }: CallOptions = {},
  ): Promise<object> {
    const waitMs = 'waitMs' in input && typeof input.waitMs === 'number' ? input.waitMs : 0
    const begun = Date.now()
    let lostAt: number | undefined
    let started: { folderHasHost: boolean } | undefined
    let hasToldOfFreeze = false

    function onAlive(): void {
      hasMetHost = true
      hasToldOfFreeze = false
    }

    /** A call with time left carries on where it was when the host thaws. */
    function staysIfFrozen(): boolean {
      if (leavesFrozenHost) return false
      const stays = Boolean(hasMetHost || elsewhere) && Date.now() < begun + (patienceMs ?? waitMs)
      // A wait that has run out ends as `waiting`, which does not say why.
      if (!hasToldOfFreeze && (stays || waitMs)) {
        const { message, next } = noHost(new Frozen(true), home, elsewhere)
        const tell = onProgress ?? process.emitWarning
        tell(`${message} ${stays ? 'Still waiting for it…' : next}`)
        hasToldOfFreeze = true
      }
      return stays
    }

    for (let tries = 0; ; tries++) {
      const endpoint = elsewhere ?? hostHere(home, env.SAYSO_TOKEN)
      const sentAt = Date.now()
      try {
        if (!endpoint) throw new Unreachable('none has run there yet', false)
        const left = waitMs && tries > 0 ? { waitMs: Math.max(0, waitMs - (sentAt - begun)) } : undefined
        const body = { ...identity, terminal, ...input, ...left }
        const result = await request(endpoint, name, body, { signal, onAlive, staysIfFrozen, unwatched })
        hasMetHost = true
        return result
      } catch (cause) {
        if (!(cause instanceof Unreachable)) throw cause
        if (!elsewhere && BLOCKED.includes(cause.reason)) throw loopbackBlocked(endpoint?.url)
        const failure = noHost(cause, home, elsewhere)
        if (cause.sent && SENT_ONCE.includes(name)) throw failure
        if (cause instanceof Frozen) {
          if (staysIfFrozen()) continue
          // Silence before the proof may be that of another program on a dead host's port.
          if (cause.sent || !mayStart || started) throw failure
          started = { folderHasHost: await startHost() }
          if (started.folderHasHost) throw failure
          continue
        }
        hasMetHost ||= cause.sent

        // A call that is waiting only looks for its host, which the person may be restarting.
        if (mayStart && !started && !(hasMetHost && (waitMs || cause.sent))) {
          started = { folderHasHost: await startHost() }
          if (!started.folderHasHost) continue
        }
        if (!elsewhere && !hasMetHost && !started) throw failure

        // A slow try that was a wait lost its host just now. Any other slow try met a dead link.
        const wasWaiting = cause.sent && Date.now() < begun + waitMs
        if (Date.now() - sentAt <= LEAST_PATIENCE_MS) lostAt ??= Date.now()
        else lostAt = wasWaiting ? Date.now() : (lostAt ?? sentAt)
        const isKnown = hasMetHost || elsewhere
        const usual = waitMs && isKnown ? begun + waitMs : lostAt + LEAST_PATIENCE_MS
        const giveUpAt = patienceMs !== undefined && isKnown ? lostAt + patienceMs : usual
        const seemsBlocked = started?.folderHasHost && !hasMetHost && !(cause instanceof Unproven)
        if (Date.now() >= giveUpAt) throw seemsBlocked ? loopbackBlocked(endpoint?.url) : failure
        if (tries === 0 && isKnown) onProgress?.(`${failure.message} Still looking for it…`)
        const backoffMs = Math.min(50 * 2 ** tries, elsewhere ? 2 * SECOND : SECOND / 2)
        await pause(Math.min(backoffMs, giveUpAt - Date.now()), signal)
      }
    }
  }

  return { identity, remote: elsewhere !== undefined, leavesFrozenHost, call: call as AgentClient['call'] }
}

async function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  const { setTimeout } = await import('node:timers/promises')
  await setTimeout(Math.max(0, ms), undefined, { signal }).catch(() => signal?.throwIfAborted())
}
