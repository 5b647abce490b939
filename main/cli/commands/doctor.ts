import { counted } from '../../../shared/text'
import type { Check } from '../../clients/doctor/check'
import { clientChecks } from '../../clients/doctor/clientChecks'
import { databaseChecks, folderChecks, hostChecks, settingsChecks } from '../../clients/doctor/hostChecks'
import { dataFolder } from '../../platform/dataFolder'
import { command } from '../command'

const MARKS = { ok: '✓', note: '·', fault: '✗' }

const inWords = ({ name, state, detail, fix }: Check): string =>
  `${MARKS[state]} ${name}: ${detail}${fix ? `\n    ${fix}` : ''}`

function absentInWords(checks: Check[]): string[] {
  const names = checks.filter(({ isAbsent }) => isAbsent).map(({ name }) => name)
  return names.length > 0 ? [`${MARKS.note} Not found on this machine: ${names.join(', ')}.`] : []
}

export default command({
  audience: 'people',
  about: 'Find what stands between your agents and Sayso. It exits 1 if there is a fault.',
  flags: {},
  example: 'sayso doctor',
  async run({ output }) {
    const home = dataFolder()
    const host = await hostChecks(home)
    const hostAnswers = host.every(({ state }) => state === 'ok')
    const checks = [
      ...host,
      ...folderChecks(home),
      ...(await settingsChecks(home, hostAnswers)),
      ...(await databaseChecks(home)),
      ...(await clientChecks(home, hostAnswers)),
    ]
    const faults = checks.filter(({ state }) => state === 'fault').length
    const verdict = faults > 0 ? `${counted(faults, 'fault')} found.` : 'No faults found.'
    const lines = [...checks.filter(({ isAbsent }) => !isAbsent).map(inWords), ...absentInWords(checks)]
    await output.result({ ok: true, healthy: faults === 0, checks }, `${lines.join('\n')}\n\n${verdict}`)
    return faults > 0 ? 1 : 0
  },
})
