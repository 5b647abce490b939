/** Linux desktops read a notification's body as markup. */
export function notificationBody(text: string, system: NodeJS.Platform = process.platform): string {
  return system === 'linux'
    ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
    : text
}

/** macOS and Windows take a notification, and say only afterwards that they did not show it. */
export function whyNotShown(error: string, system: NodeJS.Platform = process.platform): string {
  const next =
    system === 'darwin'
      ? 'Allow Sayso under Notifications in System Settings. macOS shows none for an unsigned app.'
      : "Allow Sayso in the system's notification settings."
  return `The last notification was not shown (${error}). ${next}`
}
