interface Window {
  isFullScreen(): boolean
  setFullScreen(on: boolean): void
  once(event: 'leave-full-screen', listener: () => void): unknown
  hide(): void
}

/** On macOS a window that is hidden while it fills the screen leaves a black space behind. */
export function hideWindow(window: Window, system: NodeJS.Platform = process.platform): void {
  if (system === 'darwin' && window.isFullScreen()) {
    window.once('leave-full-screen', () => window.hide())
    window.setFullScreen(false)
  } else window.hide()
}
