import { SaysoError } from '../../../shared/contract/errors'
import { type Database, explain, isDamage } from './database'
import type { FileWatch } from './fileWatch'

type Settled<T> = { value: T } | { error: unknown }

interface Job {
  work(): unknown
  done(result: Settled<unknown>): void
}

/** Queues `work` for the next transaction. `done` hears how it went, only after the commit. */
export type Commit = <T>(work: () => T, done: (result: Settled<T>) => void) => void

/**
 * All writes that arrive in one turn of the event loop share a transaction, and so one wait for the disk.
 * Each has a savepoint, so a refusal undoes only its own work. The transaction opens and closes within
 * one turn, so no read ever sees what is not yet durable.
 */
export function groupCommit(db: Database, files: FileWatch): Commit {
  let waiting: Job[] = []
  const alone = db.transaction((work: () => unknown) => work())
  const together = db.transaction((jobs: Job[]): Settled<unknown>[] =>
    // A lone job needs no savepoint: its refusal undoes the transaction.
    jobs.map(jobs.length === 1 ? ({ work }) => ({ value: work() }) : attempt),
  )

  function attempt({ work }: Job): Settled<unknown> {
    try {
      return { value: alone(work) }
    } catch (error) {
      // On a full disk SQLite undoes the whole transaction, and with it the jobs before this one.
      if (!db.inTransaction || isDamage(error)) throw error
      return { error: explain(error, db.name) }
    }
  }

  function flush(): void {
    const jobs = waiting
    waiting = []
    let results: Settled<unknown>[]
    try {
      const loss = files.check()
      if (loss) throw new SaysoError('ERR_STORAGE', loss.message, loss.next)
      results = together.immediate(jobs)
      files.mark()
    } catch (error) {
      results = jobs.map(() => ({ error: explain(error, db.name) }))
    }
    for (const [index, result] of results.entries()) jobs[index]?.done(result)
  }

  return (work, done) => {
    if (waiting.push({ work, done }) === 1) setImmediate(flush)
  }
}
