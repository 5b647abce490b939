import type { Wire } from '../../../support/wire'

export const wire: Wire = {
  event: (moment, words, key, folder) => ({
    on: { prompted: 'hear', beforeTool: 'intend', permission: 'may-i', stopped: 'rest' }[moment],
    chat: { key, folder },
    step: { said: words, sh: words },
  }),
  read: ({ stdout, stderr, exitCode }: any) => ({
    allowed: exitCode === 7 ? false : stdout?.go,
    command: stdout?.sh,
    told: stderr ?? stdout?.whisper,
  }),
  ownSettings: ['.quill/quill.ini', 'colour = blue\n'],
}
