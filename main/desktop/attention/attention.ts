import { powerMonitor } from 'electron'
import { HOUR } from '../../../shared/duration'
import { systemClock } from '../../platform/clock'
import type { Hosts } from '../hosts/hosts'
import type { Settings } from '../settings'
import { FloatingDock } from '../windows/floatingDock'
import type { MainWindow } from '../windows/mainWindow'
import { startActivityReports } from './activity'
import { startNotifications } from './notifications'
import { Snooze } from './snooze'
import { startTray } from './tray'
import { WaitingCards } from './waitingCards'

export interface Attention {
  dock: FloatingDock
  snooze: Snooze
  /** Gives the keyboard to the floating dock, or opens the oldest card if the person is in the window. */
  onShortcut(): void
  /** Why the last notification was not shown, if it was not. */
  notificationProblem(): string | undefined
  onNotified(listener: () => void): void
}

/** Starts the tray, the notifications and the floating dock, which say that a card waits. */
export function startAttention(hosts: Hosts, window: MainWindow, settings: Settings): Attention {
  const waiting = new WaitingCards(hosts, systemClock)
  const snooze = new Snooze(systemClock)
  const dock = new FloatingDock(settings, () => snooze.start(HOUR))

  function placeDock(): void {
    const allowed = settings.current.preferences.floatingDock && !snooze.until && !window.isInFront
    dock.place({ allowed, hasCards: waiting.cards.length > 0 })
  }
  waiting.onChange(placeDock)
  snooze.onChange(placeDock)
  snooze.onChange(() => snooze.until && dock.dismiss())
  settings.onChange(placeDock)
  window.onFrontChange(placeDock)

  const listeners: (() => void)[] = []
  let notificationProblem: string | undefined
  function onNotified(problem?: string): void {
    if (problem === notificationProblem) return
    notificationProblem = problem
    for (const listener of listeners) listener()
  }

  for (const start of [startTray, startNotifications, startActivityReports]) {
    try {
      start({ hosts, waiting, window, settings, snooze, onNotified })
    } catch (cause) {
      // Where a system lacks one of them, the rest works.
      console.error(cause)
    }
  }

  powerMonitor.on('resume', () => {
    snooze.rearm()
    waiting.refresh()
  })
  hosts.listen((event) => waiting.take(event))
  void waiting.load()

  return {
    dock,
    snooze,
    notificationProblem: () => notificationProblem,
    onNotified: (listener) => void listeners.push(listener),
    onShortcut() {
      if (!window.isInFront) return dock.takeKeyboard()
      const [oldest] = waiting.cards
      window.show(oldest && { cardId: oldest.id })
    },
  }
}
