import { CLIENT_IDS, clientNamed } from '../../clients/clientNamed'
import { runHook } from '../../clients/hooks/answerHook'
import { command } from '../command'

export default command({
  audience: 'agents',
  about: "Answer one of a client's hooks, given on standard input. `sayso setup` installs it.",
  args: [CLIENT_IDS.filter((id) => !clientNamed(id).isProxy).join('|')],
  flags: { wake: { about: 'After a turn: wait for a reply, then wake the client with it' } },
  example: `sayso hook ${CLIENT_IDS[0]} < event.json`,
  run: ({ args, flags }) => runHook(clientNamed(args[0]), { wake: flags.wake === true }),
})
