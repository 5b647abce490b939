import { Notification } from 'electron'
import { type Announcement, Announcer } from '../../../shared/attention/announcer'
import { NewsFinder } from '../../../shared/attention/news'
import { mentionNotice } from '../../../shared/attention/notice'
import type { AttentionPreferences } from '../../../shared/attention/preferences'
import { systemClock } from '../../platform/clock'
import { notificationBody, whyNotShown } from '../../platform/notificationText'
import { callHost } from '../hosts/hostLink'
import { picture } from '../resources'
import type { Parts } from './parts'
import { playSound } from './sound'

/** Shows what the announcer has to say, and takes it down when it is no longer true. */
export function startNotifications({ hosts, waiting, window, settings, snooze, onNotified }: Parts): void {
  // Held here, because a notification that is garbage-collected ignores clicks.
  const shown = new Map<Announcement['about'], Notification>()

  function takeDown(about: Announcement['about']): void {
    shown.get(about)?.close()
    shown.delete(about)
  }

  function notify({ about, notice: { title, body, destination } }: Announcement): void {
    if (!Notification.isSupported()) return
    takeDown(about)
    const notification = new Notification({
      title,
      body: notificationBody(body),
      icon: picture('icon-192'),
      silent: true,
    })
    notification.on('click', () => {
      const isSettled =
        about === 'cards' && destination.cardId !== undefined && !waiting.has(destination.cardId)
      window.show(isSettled ? { cardId: waiting.cards[0]?.id } : destination)
    })
    notification.on('show', () => onNotified()).on('failed', (_, error) => onNotified(whyNotShown(error)))
    notification.show()
    shown.set(about, notification)
  }

  const preferences = (): AttentionPreferences => settings.current.preferences
  const news = new NewsFinder(preferences, () => waiting.viewer)
  const announcer = new Announcer({
    clock: systemClock,
    preferences,
    isInFront: () => window.isInFront,
    isSnoozed: () => snooze.until !== undefined,
    notify,
    playSound,
  })

  waiting.onChange(() => {
    announcer.setCards(waiting.connected ? waiting.cards : undefined)
    if (waiting.cards.length === 0) takeDown('cards')
  })
  // A host that cannot be reached says so when it is back, and a 0.1.0 host lists no agents.
  const loadAgents = (): Promise<void> =>
    callHost(hosts, 'agents', {}).then(
      ({ agents }) => news.reset(agents),
      () => news.reset([]),
    )
  void loadAgents()
  hosts.listen((event) => {
    if (event.type === 'connection') return void loadAgents()
    for (const notice of event.changes.flatMap((change) => news.in(change))) announcer.addNews(notice)
    for (const change of event.changes)
      if (change.type === 'mention') announcer.addNews(mentionNotice(change), 'mentions')
  })
  snooze.onChange(() => announcer.check())
  settings.onChange(() => announcer.check())
  window.onFrontChange(() => {
    announcer.looked()
    if (window.isInFront) for (const about of shown.keys()) takeDown(about)
  })
}
