import type { AgentState } from '../../../shared/contract/screen'
import { type Agent, AUTOPILOT } from '../../domain/approvals/record'
import type { AgentFacts } from './agentFacts'
import type { Database } from './database'
import { allRows, change, firstRow, type Query } from './queries'

export interface StoredSession {
  name: string
  /** The machine and folder that the Session stands for, if it has one. */
  place: string | null
  folder: string | null
  activeAt: number
}

/** What the agent last said of itself, or `gone` once its client has ended or died. */
export type StoredState = AgentState | 'gone'

export interface StoredAgent extends Agent {
  state: StoredState
  stateSince: number
  orchestrator: 0 | 1
  activeAt: number
  facts: AgentFacts
}

type AgentColumns = Omit<StoredAgent, 'facts'> & { facts: string }

export interface SessionTable {
  byName(name: string): StoredSession | undefined
  byPlace(place: string): StoredSession | undefined
  all(): StoredSession[]
  /** Makes the Session or marks it active, to the second. A Session keeps the first place that it is given. */
  save(session: StoredSession): void
  /** Marks the agent active. With no state it keeps the one it had, and a new agent is working. */
  saveAgent(agent: Agent, now: number, state?: StoredState): void
  saveFacts(agent: Agent, facts: AgentFacts): void
  agent(agent: Agent): StoredAgent | undefined
  named(session: string, name: string): StoredAgent[]
  facts(agent: Agent): AgentFacts | undefined
  /** Counts its state from now, though the stored state stays the same. */
  restartState(agent: Agent, now: number): void
  /** Those active since then, and those with a waiting card or a process that is watched. */
  currentAgents(since: number): StoredAgent[]
  /** Those whose client's process is known for certain, and was alive when last looked at. */
  watchedAgents(): StoredAgent[]
  setOrchestrator(agent: Agent): void
  orchestrator(session: string): StoredAgent | undefined
  /** Most recently active first. Autopilot is left out, since it takes no messages. */
  agents(session: string, limit: number): StoredAgent[]
}

const SESSIONS = 'SELECT name, place, folder, active_at AS activeAt FROM sessions'
const AGENTS = `SELECT credential, session, name, state, state_since AS stateSince, orchestrator,
  active_at AS activeAt, facts FROM agents`
const THIS_AGENT = 'session = @session AND name = @name AND credential = @credential'
const IS_WATCHED = `state != 'gone' AND facts ->> '$.process.isGuess' = 0`
const HAS_OPEN_CARD = `(credential, session, name) IN (SELECT asker ->> 0, asker ->> 1, asker ->> 2
  FROM approvals WHERE grp != 'done' AND status = 'waiting')`
const SAVE = `INSERT INTO sessions VALUES (?, ?, ?, ?) ON CONFLICT (name) DO UPDATE SET active_at = excluded.active_at,
  place = coalesce(place, excluded.place), folder = coalesce(folder, excluded.folder)
  WHERE abs(excluded.active_at - active_at) >= 1000 OR place IS NULL AND excluded.place NOT NULL`
const SET_ORCHESTRATOR = `UPDATE agents SET orchestrator = (name = @name AND credential = @credential)
  WHERE session = @session AND (orchestrator OR name = @name)`

const toAgent = (row: AgentColumns): StoredAgent => ({ ...row, facts: JSON.parse(row.facts) })

export function sessionTable(db: Database): SessionTable {
  const agentsWhere = (condition: string): Query<StoredAgent[]> => {
    const select = allRows<AgentColumns>(db, `${AGENTS} WHERE ${condition}`)
    return (...values) => select(...values).map(toAgent)
  }
  const found = agentsWhere('session = ? AND name = ? AND credential = ?')
  const agent = ({ session, name, credential }: Agent): StoredAgent | undefined =>
    found(session, name, credential)[0]
  const orchestrator = agentsWhere('session = ? AND orchestrator')
  const saveFacts = change(db, `UPDATE agents SET facts = @facts WHERE ${THIS_AGENT}`)
  const saveAgent = db.prepare(`INSERT INTO agents
    VALUES (?, ?, ?, coalesce(@state, 'working'), 0, @now, '{}', @now)
    ON CONFLICT DO UPDATE SET active_at = @now, state = coalesce(@state, state),
      state_since = iif(@state != state, @now, state_since)`)
  const save = change(db, SAVE)
  const restartState = change(db, `UPDATE agents SET state_since = @now WHERE ${THIS_AGENT}`)
  return {
    byName: firstRow(db, `${SESSIONS} WHERE name = ?`),
    byPlace: firstRow(db, `${SESSIONS} WHERE place = ?`),
    all: allRows(db, SESSIONS),
    save: ({ name, place, folder, activeAt }) => save(name, place, folder, activeAt),
    saveAgent: ({ session, name, credential }, now, state) =>
      void saveAgent.run(session, name, credential, { now, state: state ?? null }),
    saveFacts: (who, facts) => saveFacts({ ...who, facts: JSON.stringify(facts) }),
    agent,
    named: agentsWhere(`session = ? AND name = ? AND name != '${AUTOPILOT}' ORDER BY active_at DESC`),
    facts: (who) => agent(who)?.facts,
    restartState: (who, now) => restartState({ ...who, now }),
    currentAgents: agentsWhere(
      `name != '${AUTOPILOT}' AND (active_at > ? OR ${IS_WATCHED} OR ${HAS_OPEN_CARD})`,
    ),
    watchedAgents: agentsWhere(IS_WATCHED),
    setOrchestrator: change(db, SET_ORCHESTRATOR),
    orchestrator: (session) => orchestrator(session)[0],
    agents: agentsWhere(`session = ? AND name != '${AUTOPILOT}' ORDER BY active_at DESC LIMIT ?`),
  }
}
