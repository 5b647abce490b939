import { globalShortcut, Notification } from 'electron'
import type { DesktopPreferences, DesktopState } from '../../shared/bridge'
import type { Attention } from './attention/attention'
import type { Settings } from './settings'
import { setStartAtLogin } from './startAtLogin'

export interface Preferences {
  problems(): DesktopState['problems']
  change(part: Partial<DesktopPreferences>): void
}

/** Applies the preferences that the operating system can refuse, and remembers why it did. */
export function applyPreferences(
  home: string,
  settings: Settings,
  { onShortcut, notificationProblem }: Attention,
): Preferences {
  const problems: DesktopState['problems'] = {}

  function apply({ shortcut, startAtLogin }: Partial<DesktopPreferences>): void {
    if (shortcut !== undefined) problems.shortcut = setShortcut(shortcut, onShortcut)
    if (startAtLogin !== undefined) problems.startAtLogin = setStartAtLogin(home, startAtLogin)
  }

  // A login item is renewed, as the app may have moved, but never removed here: it may be another folder's.
  const { shortcut, startAtLogin } = settings.current.preferences
  apply({ shortcut, startAtLogin: startAtLogin || undefined })

  return {
    problems: () => ({
      ...problems,
      notifications: Notification.isSupported()
        ? notificationProblem()
        : 'This desktop shows no notifications.',
    }),
    change(part) {
      apply(part)
      settings.change({ preferences: { ...settings.current.preferences, ...part } })
    },
  }
}

/** Makes `keys` the one global shortcut; empty means none. Returns why not, if the system refuses. */
function setShortcut(keys: string, run: () => void): string | undefined {
  globalShortcut.unregisterAll()
  try {
    if (keys === '' || globalShortcut.register(keys, run)) return undefined
    return 'Another program has these keys, or this desktop allows no global shortcuts.'
  } catch {
    return 'These keys cannot be a shortcut. Choose others.'
  }
}
