import { app, Menu, type MenuItemConstructorOptions, Tray } from 'electron'
import { maskedLine } from '../../../shared/attention/notice'
import type { CardRow } from '../../../shared/contract/screen'
import { HOUR, MINUTE } from '../../../shared/duration'
import { counted } from '../../../shared/text'
import { thisSystem } from '../../platform/system'
import { callHost } from '../hosts/hostLink'
import { picture } from '../resources'
import type { Parts } from './parts'
import type { WaitingCards } from './waitingCards'

const CARDS_LISTED = 5
const SNOOZES = { 'For 15 minutes': 15 * MINUTE, 'For 1 hour': HOUR, 'For 4 hours': 4 * HOUR }

/** The tray icon with its menu, and the count on the app's own icon. */
export function startTray(parts: Parts): void {
  const { waiting, window, snooze, settings } = parts
  const { hasMenuBar } = thisSystem
  const tray = new Tray(picture(hasMenuBar ? 'trayTemplate' : 'tray'))
  if (!hasMenuBar) tray.on('click', () => window.show())
  let drawn = ''

  function draw(): void {
    const count = waiting.cards.length
    const template = menuOf(parts)
    // Setting a menu closes it under the pointer, so only a real change does.
    const look = JSON.stringify(template)
    if (look === drawn) return
    drawn = look
    tray.setContextMenu(Menu.buildFromTemplate(template))
    tray.setToolTip(`Sayso: ${headline(waiting)}`)
    if (hasMenuBar) tray.setTitle(count > 0 ? String(count) : '')
    else tray.setImage(picture(count > 0 ? 'tray-waiting' : 'tray'))
    app.setBadgeCount(count)
  }

  waiting.onChange(draw)
  snooze.onChange(draw)
  settings.onChange(draw)
}

function headline({ connected, cards }: WaitingCards): string {
  if (!connected) return 'Reconnecting…'
  return cards.length === 0 ? 'Nothing is waiting' : `${counted(cards.length, 'card')} waiting on you`
}

function menuOf({ hosts, waiting, window, snooze, settings }: Parts): MenuItemConstructorOptions[] {
  const cardItem = ({ id, session, title }: CardRow): MenuItemConstructorOptions => ({
    id,
    // In a menu, one & would mark the next letter as a key.
    label: maskedLine(`${session} · ${title}`, 60).replaceAll('&', '&&'),
    click: () => window.show({ cardId: id, session }),
  })
  const hostItem = (url: string | null): MenuItemConstructorOptions => ({
    label: url ? new URL(url).host : 'This computer',
    type: 'radio',
    checked: url === settings.current.shownHost,
    click: () => hosts.show(url),
  })
  const paired = settings.current.hosts.map(({ url }) => url)
  const snoozedUntil = snooze.until?.toLocaleTimeString([], { timeStyle: 'short' })
  return [
    { label: headline(waiting), enabled: false },
    ...waiting.cards.slice(0, CARDS_LISTED).map(cardItem),
    { type: 'separator' },
    { label: 'Open Sayso', click: () => window.show() },
    snoozedUntil
      ? { label: `End the snooze (until ${snoozedUntil})`, click: () => snooze.start(0) }
      : {
          label: 'Snooze',
          submenu: Object.entries(SNOOZES).map(([label, ms]) => ({ label, click: () => snooze.start(ms) })),
        },
    {
      label: 'Pause: agents ask in their terminals',
      type: 'checkbox',
      checked: waiting.paused,
      enabled: waiting.connected,
      click: () => void callHost(hosts, 'setPreferences', { paused: !waiting.paused }).catch(console.error),
    },
    { label: 'Host', visible: paired.length > 0, submenu: [null, ...paired].map(hostItem) },
    { type: 'separator' },
    { label: 'Quit Sayso', click: () => app.quit() },
  ]
}
