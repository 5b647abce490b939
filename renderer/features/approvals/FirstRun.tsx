import { Inbox } from 'lucide-react'
import type { ReactNode } from 'react'
import { useHasRoleEverywhere } from '../../state/role'
import { Command, Empty, onFirstUse, Page, Section } from '../../ui'

const ClientsSettings = onFirstUse(async () => (await import('../clients/ClientsSettings')).ClientsSettings)

const AskLess = onFirstUse(async () => (await import('../rules/AskLess')).AskLess)

const FIRST_CARD =
  'sayso notify --ui approve --title "Is Sayso working?" --context "Your answer goes to the terminal."'

export function FirstRun(): ReactNode {
  const maySetUp = useHasRoleEverywhere('member')
  if (!maySetUp) {
    return (
      <Page title="Approvals">
        <Empty icon={Inbox} title="No cards yet">
          <p>When an agent in one of your Sessions needs a decision, its card appears here.</p>
        </Empty>
      </Page>
    )
  }
  return (
    <Page title="Approvals">
      <div className="welcome">
        <h2>Welcome to Sayso</h2>
        <p className="dim">
          When one of your agents needs a decision, its card appears here. The agent waits until you answer,
          and only your clear yes approves.
        </p>
      </div>
      <ClientsSettings />
      <Section
        title="Post your first card"
        about="Run this in a terminal. It waits, as an agent would, for your answer. In a clone, put npx before it."
      >
        <div>
          <Command text={FIRST_CARD} />
        </div>
      </Section>
      <AskLess />
    </Page>
  )
}
