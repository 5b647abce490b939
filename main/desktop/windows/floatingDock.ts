import { type BrowserWindow, type Rectangle, screen } from 'electron'
import { thisSystem } from '../../platform/system'
import type { Settings } from '../settings'
import { createAppWindow, onScreen, sendToWindow } from './appWindow'

const WIDTH = 440
const FIRST_HEIGHT = 160
const MARGIN = 16

/** The small window that stays on top. It takes the focus by the shortcut or a click, never by appearing. */
export class FloatingDock {
  private window?: BrowserWindow
  private state = { allowed: false, hasCards: false }
  private kept = false
  private drawn = false
  /** The shortcut shows the dock even while it is turned off or snoozed, until its last undo has run out. */
  private visit?: 'wantsKeyboard' | 'hasKeyboard' | 'ending'

  constructor(
    private readonly settings: Settings,
    private readonly onClose: () => void,
  ) {}

  place(state: { allowed: boolean; hasCards: boolean }): void {
    this.state = state
    if (state.allowed && state.hasCards) this.window ??= this.create()
    this.showOrHide()
  }

  keep(kept: boolean): void {
    this.kept = kept
    this.showOrHide()
  }

  takeKeyboard(): void {
    this.window ??= this.create()
    this.visit = 'wantsKeyboard'
    this.showOrHide()
  }

  /** No system lets a program pass the focus to another, but each gives it back when a window hides. */
  giveKeyboardBack(): void {
    if (this.visit) this.visit = 'ending'
    if (this.window?.isFocused()) this.window.hide()
    this.showOrHide()
  }

  /** Ends a visit by the shortcut at once. */
  dismiss(): void {
    this.visit = undefined
    this.showOrHide()
  }

  /** Grows upwards, so that the buttons along the bottom stay where the pointer is. */
  fit(height: number): void {
    if (!this.window) return
    const { x, y, height: before } = this.window.getBounds()
    this.window.setBounds(onScreen({ x, y: y + before - height, width: WIDTH, height }))
    this.drawn = true
    this.showOrHide()
  }

  private showOrHide(): void {
    const { window, state } = this
    if (!window || window.isDestroyed() || !this.drawn) return
    if (this.visit === 'ending' && !this.kept) this.visit = undefined
    const isWanted = this.visit !== undefined || (state.allowed && (state.hasCards || this.kept))
    if (!isWanted) {
      if (window.isVisible()) window.hide()
      return
    }
    if (!window.isVisible()) {
      sendToWindow(window, { type: 'shown' })
      window.setBounds(onScreen(window.getBounds()))
      window.showInactive()
    }
    if (this.visit === 'wantsKeyboard') {
      this.visit = 'hasKeyboard'
      window.focus()
    }
  }

  private noteKeyboard(window: BrowserWindow, isHere: boolean): void {
    sendToWindow(window, { type: 'keyboard', isHere })
    if (!isHere && this.visit === 'hasKeyboard') this.visit = 'ending'
    this.showOrHide()
  }

  private create(): BrowserWindow {
    const window = createAppWindow({
      ...onScreen(this.settings.current.dock ?? bottomCorner()),
      search: '?floating',
      title: 'Sayso dock',
      ...(thisSystem.hasPanels && { type: 'panel', acceptFirstMouse: true }),
      frame: false,
      alwaysOnTop: true,
      skipTaskbar: true,
      resizable: false,
      minimizable: false,
      maximizable: false,
      fullscreenable: false,
      onClose: this.onClose,
      onMoved: () => this.settings.change({ dock: window.getBounds() }),
    })
    window.on('focus', () => this.noteKeyboard(window, true))
    window.on('blur', () => this.noteKeyboard(window, false))
    window.setVisibleOnAllWorkspaces(true, { visibleOnFullScreen: true, skipTransformProcessType: true })
    return window
  }
}

function bottomCorner(): Rectangle {
  const { x, y, width, height } = screen.getPrimaryDisplay().workArea
  return {
    x: x + width - WIDTH - MARGIN,
    y: y + height - FIRST_HEIGHT - MARGIN,
    width: WIDTH,
    height: FIRST_HEIGHT,
  }
}
