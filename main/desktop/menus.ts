import { app, Menu, type MenuItemConstructorOptions } from 'electron'
import { thisSystem } from '../platform/system'

type Roles = NonNullable<MenuItemConstructorOptions['role']>[]

const items = (roles: Roles): MenuItemConstructorOptions[] => roles.map((role) => ({ role }))

/** The system's usual menus, without Electron's own Help and developer tools. */
export function installMenus(): void {
  const { hasMenuBar } = thisSystem
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...items(hasMenuBar ? ['appMenu'] : []),
      { label: '&File', submenu: items(hasMenuBar ? ['close'] : ['close', 'quit']) },
      { role: 'editMenu' },
      { label: '&View', submenu: items(['resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen', 'reload']) },
      ...items(hasMenuBar ? ['windowMenu'] : []),
    ]),
  )

  app.on('web-contents-created', (_, page) => {
    page.on('context-menu', (_, { isEditable, selectionText }) => {
      if (!isEditable && !selectionText) return
      Menu.buildFromTemplate(items(isEditable ? ['cut', 'copy', 'paste', 'selectAll'] : ['copy'])).popup()
    })
  })
}
