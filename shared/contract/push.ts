import { z } from 'zod'
import { ok, type Table } from './operation'
import { NO_SESSION } from './reach'

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }))
  } catch {
    return false
  }
}

const timeOfDay = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'must be a time such as 22:00')

/** Where a browser takes pushes, and the keys that they are encrypted to. */
const pushAddress = z.object({
  endpoint: z.string().max(2048),
  keys: z.object({ p256dh: z.string().max(100), auth: z.string().max(100) }),
})
export type PushAddress = z.infer<typeof pushAddress>

const pushSettings = z.object({
  origin: z.url().max(300).describe('The address at which the device opens Sayso'),
  timeZone: z.string().max(100).refine(isTimeZone, 'must be a time zone such as Europe/Oslo'),
  quietHours: z.object({ from: timeOfDay, to: timeOfDay }).nullable(),
})
export type PushSettings = z.infer<typeof pushSettings>

const pushStatus = z.object({
  endpoint: z.string(),
  settings: pushSettings,
  problem: z.string().optional().describe('Why the last push failed'),
})

/** Each is about the device that calls it, so nobody can read or change another's. */
export const pushOperations = {
  pushKey: {
    about: "Get the host's public key, which a browser subscribes with. The first call makes it.",
    access: 'reviewer',
    reach: NO_SESSION,
    input: z.object({}),
    output: ok({ publicKey: z.string() }),
  },
  pushStatus: {
    about: 'Learn whether this device gets pushes.',
    access: 'reviewer',
    reach: NO_SESSION,
    input: z.object({}),
    output: ok({ subscription: pushStatus.optional() }),
  },
  subscribePush: {
    about: 'Have cards pushed to this device, or change its quiet hours.',
    access: 'reviewer',
    reach: NO_SESSION,
    input: z.object({ address: pushAddress, settings: pushSettings }),
    output: ok({}),
  },
  unsubscribePush: {
    about: 'Stop pushes to this device.',
    access: 'reviewer',
    reach: NO_SESSION,
    input: z.object({}),
    output: ok({}),
  },
  testPush: {
    about: 'Push to this device now, and learn what its push service said.',
    access: 'reviewer',
    reach: NO_SESSION,
    input: z.object({}),
    output: ok({ problem: z.string().optional().describe('Absent if the service took the push') }),
  },
  setActive: {
    about: 'Say that you are using this device, which holds your pushes for a minute, or that you left it.',
    access: 'reviewer',
    reach: NO_SESSION,
    input: z.object({ active: z.boolean() }),
    output: ok({}),
  },
} satisfies Table
