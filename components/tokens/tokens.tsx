'use client'

import { KeyRound, Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Section } from '@/components/ui/section'
import { useLoaded } from '@/lib/client/use-read'
import { AgentSetup } from './agent-setup'
import { NewTokenDialog } from './new-token-dialog'
import { TokenRow } from './token-row'

export function Tokens(): ReactNode {
  const { slug: workspace } = useWorkspace()
  const { tokens, serverUrl } = useLoaded('tokens', { workspace })
  const [isAdding, setAdding] = useState(false)
  const hydrated = useHydrated()
  return (
    <>
      <Section
        title="API tokens"
        actions={
          <Button size="sm" variant="primary" icon={Plus} disabled={!hydrated} onClick={() => setAdding(true)}>
            New token
          </Button>
        }
      >
        {tokens.length === 0 ? (
          <EmptyState icon={KeyRound} title="No tokens yet">
            A token lets a coding agent or a script plan and take tasks. It must pass the same checks as you.
          </EmptyState>
        ) : (
          <ul className="divide-y rounded-lg border">
            {tokens.map((token) => (
              <TokenRow key={token.id} token={token} />
            ))}
          </ul>
        )}
      </Section>
      <Section
        title="Connect an agent"
        hint="A new token comes with these lines filled in."
        actions={
          <a href="/api/v1/openapi.json" className="text-xs text-accent hover:underline">
            OpenAPI document
          </a>
        }
      >
        <AgentSetup server={serverUrl} />
      </Section>
      {isAdding && <NewTokenDialog server={serverUrl} onClose={() => setAdding(false)} />}
    </>
  )
}
