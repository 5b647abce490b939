import { ipcMain, shell } from 'electron'
import { z } from 'zod'
import { CHANNELS, type DesktopRequests, type DesktopState } from '../../shared/bridge'
import { type Failure, toFailure } from '../../shared/contract/errors'
import { DAY } from '../../shared/duration'
import { appAddress } from './appProtocol'
import type { Attention } from './attention/attention'
import { callHost } from './hosts/hostLink'
import type { Hosts } from './hosts/hosts'
import type { Preferences } from './preferences'
import { desktopPreferences, type Settings } from './settings'
import { reloadAll, sendToAllWindows } from './windows/appWindow'
import type { MainWindow } from './windows/mainWindow'

interface Parts {
  hosts: Hosts
  window: MainWindow
  attention: Attention
  settings: Settings
  preferences: Preferences
}

type Name = keyof DesktopRequests
type Handlers = {
  [N in Name]: (
    ...args: Parameters<DesktopRequests[N]>
  ) => ReturnType<DesktopRequests[N]> | Awaited<ReturnType<DesktopRequests[N]>>
}

const text = z.string()
const ARGUMENTS: { [N in Name]: { parse(args: unknown): Parameters<DesktopRequests[N]> } } = {
  call: z.tuple([text, z.unknown()]),
  openLink: z.tuple([z.url({ protocol: /^https?$/ })]),
  reveal: z.tuple([text, z.int()]),
  open: z.tuple([z.object({ cardId: text, session: text, tab: z.enum(['decide', 'summary']) }).partial()]),
  fitDock: z.tuple([z.int().min(1).max(4000)]),
  keepDock: z.tuple([z.boolean()]),
  leaveDock: z.tuple([]),
  snooze: z.tuple([z.int().min(0).max(DAY)]),
  desktopState: z.tuple([]),
  setDesktopPreferences: z.tuple([desktopPreferences.partial()]),
  pairHost: z.tuple([text]),
  showHost: z.tuple([text.nullable()]),
  forgetHost: z.tuple([text]),
  restoreBackup: z.tuple([text]),
}

/** Answers the windows' requests, and sends them the host's and the desktop's changes. */
export function connectWindows(parts: Parts): void {
  const { hosts, window, settings } = parts
  const handlers = handlersFor(parts)

  function handle<N extends Name>(name: N, args: unknown): unknown {
    return handlers[name](...ARGUMENTS[name].parse(args))
  }

  ipcMain.handle(CHANNELS.request, ({ sender, senderFrame }, name: Name, args: unknown) => {
    const fromTheApp = senderFrame === sender.mainFrame && appAddress(senderFrame.url)?.pathname === '/'
    if (!fromTheApp || !Object.hasOwn(handlers, name)) throw new Error("Only Sayso's own page may ask this.")
    window.noteRequestFrom(sender)
    return handle(name, args)
  })

  const sendState = (): void => sendToAllWindows({ type: 'desktop', state: stateOf(parts) })
  hosts.listen((event) => {
    sendToAllWindows(event)
    if (event.type === 'connection') sendState()
  })
  parts.attention.onNotified(sendState)
  settings.onChange((part) => {
    // Reload, so that a page cannot send one host's drafts or decisions to another.
    if ('shownHost' in part) reloadAll()
    else if (part.preferences || part.hosts) sendState()
  })
}

function handlersFor(parts: Parts): Handlers {
  const { hosts, window, attention, settings, preferences } = parts
  const asValue = (work: Promise<unknown>): Promise<{ ok: true } | Failure> =>
    work.then((result) => Object.assign({ ok: true as const }, result), toFailure)
  return {
    call: (operation, input) => asValue(hosts.perform(operation, input)),
    openLink: (url) => shell.openExternal(url),
    async reveal(id, index) {
      const { target } = await callHost(hosts, 'reference', { id, index })
      // A paired host's paths are not this computer's.
      if ('path' in target && settings.current.shownHost === null) shell.showItemInFolder(target.path)
    },
    open: (destination) => window.show(destination),
    fitDock: (height) => attention.dock.fit(height),
    keepDock: (keep) => attention.dock.keep(keep),
    leaveDock: () => attention.dock.giveKeyboardBack(),
    snooze: (ms) => attention.snooze.start(ms),
    desktopState: () => stateOf(parts),
    setDesktopPreferences: preferences.change,
    pairHost: (link) => asValue(hosts.pair(link)),
    showHost: hosts.show,
    forgetHost: hosts.forget,
    restoreBackup: (file) =>
      hosts.restore(file).then((restored) => ({ ok: true as const, ...restored }), toFailure),
  }
}

function stateOf({ settings, preferences, hosts }: Parts): DesktopState {
  const { current } = settings
  return {
    preferences: current.preferences,
    problems: preferences.problems(),
    hosts: current.hosts.map(({ url, fingerprint }) => ({ url, fingerprint })),
    shownHost: current.shownHost,
    hostProblem: hosts.problem(),
    ownsHost: hosts.isOwn(),
  }
}
