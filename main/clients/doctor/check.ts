export interface Check {
  name: string
  /** A note is worth knowing, but nothing is wrong. */
  state: 'ok' | 'note' | 'fault'
  detail: string
  fix?: string
  /** It is about a client that this person does not have. */
  isAbsent?: boolean
}

export const fine = (name: string, detail: string): Check => ({ name, state: 'ok', detail })
export const fault = (name: string, detail: string, fix?: string): Check => ({
  name,
  state: 'fault',
  detail,
  fix,
})
