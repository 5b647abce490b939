// The host's side of clients/hooks/relay.pl, which spares a hook the start of Node. After an HTTP upgrade on the
// data folder's socket, each side sends one frame, and then the relay one byte once it has written the reply out.
import { readlinkSync } from 'node:fs'
import type { IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'
import { LIMITS } from '../../../shared/contract/limits'
import { type Caller, LOCAL_CREDENTIAL, type Perform } from '../../host/core/caller'
import type { People } from '../../host/people/people'
import { attempt } from '../../platform/attempt'
import type { Surroundings } from '../../platform/surroundings'
import { tokenOf } from './authentication'
import { socketOrigin } from './originCheck'
import { depthCheck } from './requestBody'

interface RelayedHook extends Surroundings {
  /** The arguments of `sayso`. */
  words: string[]
  input: Buffer
  perform(operation: string, input: object): Promise<object>
}

interface Answered {
  stdout: string
  stderr: string
  exitCode: number
  confirm(): Promise<void>
}

export interface HooksServed {
  people: People
  perform: Perform
  /** Rejects for a hook that needs a process of its own. */
  answerHook(hook: RelayedHook): Promise<Answered>
}

export interface HookRelay {
  accept(request: IncomingMessage, socket: Duplex): void
  stop(): void
}

const PROTOCOL = 'sayso-hook-1'
const GREETING = `HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: ${PROTOCOL}\r\n\r\n`
const REFUSAL = 'HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n'
const LENGTH_BYTES = 4

function frameOf(...parts: Buffer[]): Buffer {
  const frame = Buffer.concat([Buffer.alloc(LENGTH_BYTES), ...parts])
  frame.writeUInt32BE(frame.length - LENGTH_BYTES)
  return frame
}

function nextFrame(socket: Duplex): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    let bytes = Buffer.alloc(0)
    const take = (chunk: Buffer): void => {
      bytes = Buffer.concat([bytes, chunk])
      const length = bytes.length < LENGTH_BYTES ? 0 : bytes.readUInt32BE()
      if (length > LIMITS.requestBytes) socket.destroy()
      if (bytes.length < LENGTH_BYTES + length) return
      socket.off('data', take)
      resolve(bytes.subarray(LENGTH_BYTES))
    }
    socket.on('data', take).on('close', reject)
  })
}

const ownNamespaces = (): string =>
  ['mnt', 'pid'].map((name) => attempt(() => readlinkSync(`/proc/self/ns/${name}`)) ?? '').join(' ')

function readHook(frame: Buffer): Omit<RelayedHook, 'perform'> {
  const inputAt = LENGTH_BYTES + frame.readUInt32BE()
  const [words = '', ppid, namespaces, ...variables] = frame
    .toString('utf8', LENGTH_BYTES, inputAt)
    .split('\0')
  const input = frame.subarray(inputAt)
  if (namespaces !== ownNamespaces()) throw new Error('In a container, its paths and processes are not ours.')
  if (depthCheck()(input)) throw new Error('It is deeper than a request may be.')
  const env = Object.fromEntries(variables.map((variable) => variable.split(/=(.*)/s)))
  return { words: words.split(' '), ppid: Number(ppid), env, input }
}

export function hookRelay({ people, perform, answerHook }: HooksServed): HookRelay {
  const sockets = new Set<Duplex>()

  async function serve(socket: Duplex, caller: Caller): Promise<void> {
    const hangUp = new AbortController()
    socket.on('close', () => hangUp.abort()).write(GREETING)
    const hook = readHook(await nextFrame(socket))
    const { stdout, stderr, exitCode, confirm } = await answerHook({
      ...hook,
      perform: (operation, input) => perform(operation, input, caller, hangUp.signal),
    })
    socket.once('data', () => void confirm().finally(() => socket.destroy()))
    socket.write(frameOf(Buffer.of(exitCode), frameOf(Buffer.from(stdout)), Buffer.from(stderr)))
  }

  return {
    accept(request, socket) {
      sockets.add(socket)
      const drop = (): void => void socket.destroy()
      socket
        .on('error', drop)
        .on('end', drop)
        .on('close', () => sockets.delete(socket))
      const caller = attempt(() => people.identify(tokenOf(request, people), socketOrigin(request, '')))
      const isOurs = caller?.role === 'agent' && caller.credential === LOCAL_CREDENTIAL
      if (!isOurs || request.headers.upgrade !== PROTOCOL) return void socket.end(REFUSAL, drop)
      // An empty frame sends the hook to Node, which also reports any fault.
      serve(socket, caller).catch(() => socket.end(frameOf()))
    },
    stop() {
      for (const socket of sockets) socket.destroy()
    },
  }
}
