import { fitsWildcard, type Rule } from './rule'
import type { SplitCall } from './splitCall'

/** The input fields that the pattern in `Tool(pattern)` is matched with. The first that is set counts. */
const SUBJECTS = ['subagent_type', 'skill', 'command', 'query']

export function subjectField(call: SplitCall): string | undefined {
  const names = call.kind === 'other' && call.subject ? [call.subject] : SUBJECTS
  return names.find((name) => typeof call.fields[name] === 'string')
}

export function hostOf(url = ''): string | undefined {
  if (!URL.canParse(url)) return undefined
  return new URL(url).hostname.replace(/\.$/, '') || undefined
}

/** A leading `*.` stands for any subdomains; another `*` stays between two dots. */
function fitsDomain(domain: string, host: string): boolean {
  if (domain === '*') return true
  const named = domain.includes('*') ? domain : (hostOf(`https://${domain}`) ?? domain)
  const wanted = named.toLowerCase().replace(/\.$/, '').split('.').reverse()
  const labels = host.split('.').reverse()
  const fitsLength = domain.startsWith('*.')
    ? labels.length >= wanted.length
    : labels.length === wanted.length
  return fitsLength && wanted.every((label, index) => fitsWildcard(label, labels[index] ?? ''))
}

/** `Tool(field:value)`. One field cannot show that a call is safe, so this never allows. */
export function fitsField({ pattern = '', list }: Rule, { fields }: SplitCall): boolean {
  const [, field = '', wanted = ''] = /^(\w+)\s*:\s*(.*)$/s.exec(pattern) ?? []
  if (list === 'allow' || !Object.hasOwn(fields, field)) return false
  return [fields[field]]
    .flat()
    .some((value) => typeof value !== 'object' && fitsWildcard(wanted, String(value)))
}

/** Whether a rule's pattern fits a call that is neither shell nor a file tool's. */
export function fitsCall(rule: Rule, call: SplitCall): boolean {
  const { pattern = '*' } = rule
  if (call.kind === 'fetch') {
    const domain = pattern.replace(/^domain:\s*/i, '')
    const fits = [call.url, ...(call.moreUrls ?? [])]
      .map(hostOf)
      .map((host) => !!host && fitsDomain(domain, host))
    return rule.list === 'allow' ? fits.every(Boolean) : fits.some(Boolean)
  }
  const field = subjectField(call)
  if (!field) return false
  const subject = String(call.fields[field]).trim()
  // This is some other shell's command, which Sayso cannot read: only plain words are safe under a wildcard.
  if (rule.list === 'allow' && field === 'command' && /[^\w @+=:,./-]/.test(subject))
    return subject === pattern
  const start = pattern.replace(/[: ]\*$/, '')
  return fitsWildcard(start, subject) || (start !== pattern && fitsWildcard(`${start} *`, subject))
}
