import type { Hosts } from '../hosts/hosts'
import type { Settings } from '../settings'
import type { MainWindow } from '../windows/mainWindow'
import type { Snooze } from './snooze'
import type { WaitingCards } from './waitingCards'

/** What the tray and the notifications are given. */
export interface Parts {
  hosts: Hosts
  waiting: WaitingCards
  window: MainWindow
  settings: Settings
  snooze: Snooze
  /** The system showed a notification, or did not for this reason. */
  onNotified(problem?: string): void
}
