import { app, type BrowserWindow, type WebContents } from 'electron'
import type { Destination } from '../../../shared/bridge'
import { SECOND } from '../../../shared/duration'
import { hideWindow } from '../../platform/hideWindow'
import type { Settings } from '../settings'
import { createAppWindow, onScreen, sendToWindow } from './appWindow'

const FIRST_SIZE = { width: 1280, height: 860 }
// A window manager may refuse the focus, and says nothing when it does.
const FOCUS_WAIT_MS = 3 * SECOND

/** Made when first shown, so that a start at login costs no renderer. */
export class MainWindow {
  private window?: BrowserWindow
  private listening = false
  private pendingDestination?: Destination
  private awaitingFocus?: NodeJS.Timeout
  private readonly watchers: (() => void)[] = []

  constructor(private readonly settings: Settings) {}

  /** While it is in front, the person needs no notification and no floating dock. */
  get isInFront(): boolean {
    if (!this.window || this.window.isDestroyed()) return false
    return this.awaitingFocus !== undefined || (this.window.isVisible() && this.window.isFocused())
  }

  onFrontChange(watcher: () => void): void {
    this.watchers.push(watcher)
  }

  show(destination?: Destination): void {
    this.pendingDestination = destination
    clearTimeout(this.awaitingFocus)
    this.awaitingFocus = setTimeout(() => this.frontChanged(), FOCUS_WAIT_MS)
    if (this.window) this.raise(this.window)
    else this.window = this.create()
    this.deliver()
  }

  /** A page that has made a request also listens for events, so it can be told what to open. */
  noteRequestFrom(page: WebContents): void {
    if (page !== this.window?.webContents) return
    this.listening = true
    this.deliver()
  }

  private deliver(): void {
    if (!this.window || !this.listening || !this.pendingDestination) return
    sendToWindow(this.window, { type: 'open', ...this.pendingDestination })
    this.pendingDestination = undefined
  }

  private raise(window: BrowserWindow): void {
    if (window.isMinimized()) window.restore()
    window.show()
    app.focus({ steal: true })
    window.focus()
  }

  private frontChanged(): void {
    clearTimeout(this.awaitingFocus)
    this.awaitingFocus = undefined
    for (const watcher of this.watchers) watcher()
  }

  private create(): BrowserWindow {
    const remembered = this.settings.current.window
    const window = createAppWindow({
      ...(remembered ? onScreen(remembered) : FIRST_SIZE),
      title: 'Sayso',
      minWidth: 360,
      minHeight: 480,
      autoHideMenuBar: true,
      onClose: () => hideWindow(window),
      onMoved: () =>
        this.settings.change({ window: { ...window.getNormalBounds(), maximized: window.isMaximized() } }),
    })
    window.once('ready-to-show', () => {
      if (remembered?.maximized) window.maximize()
      this.raise(window)
    })
    const changed = (): void => this.frontChanged()
    window.on('focus', changed).on('blur', changed).on('hide', changed).on('minimize', changed)
    // Chromium writes drafts to disk only now and then.
    window.on('blur', () => window.isDestroyed() || window.webContents.session.flushStorageData())
    window.webContents.on('did-navigate', () => {
      this.listening = false
    })
    return window
  }
}
