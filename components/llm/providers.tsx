'use client'

import { useState, type ReactNode } from 'react'
import { removeModelProviderAction, testModelProviderAction } from '@/app/w/[workspace]/settings/providers/actions'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Notice } from '@/components/ui/notice'
import { Section } from '@/components/ui/section'
import { useAction } from '@/lib/client/use-action'
import { useLoaded } from '@/lib/client/use-read'
import { PROVIDER_NAMES } from '@/lib/engine/llm/request'
import { roleAllows } from '@/lib/engine/roles'
import { ProviderDialog } from './provider-dialog'

const SEARCH_NAMES = { searxng: 'SearXNG', brave: 'Brave Search' }

function Card({ name, children, actions }: { name: string; children: ReactNode; actions?: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-3 rounded-lg border p-4">
      <div className="min-w-0 flex-1 basis-64 space-y-0.5 wrap-anywhere">
        <p className="font-medium">{name}</p>
        <p className="text-muted">{children}</p>
      </div>
      {actions && <div className="flex gap-2">{actions}</div>}
    </div>
  )
}

export function Providers(): ReactNode {
  const { slug: workspace, role } = useWorkspace()
  const { model, search } = useLoaded('providers', { workspace })
  const [dialog, setDialog] = useState<'set' | 'remove' | null>(null)
  const test = useAction(testModelProviderAction)
  const remove = useAction(removeModelProviderAction)
  const close = (): void => setDialog(null)
  const isAdmin = roleAllows(role, 'admin')
  const failure = test.error?.message ?? model?.testFailure
  const actions = model ? (
    <>
      <Button
        size="sm"
        busy={test.isPending || model.testStatus === 'running'}
        onClick={() => test.mutate({ workspace })}
      >
        Test
      </Button>
      <Button size="sm" onClick={() => setDialog('set')}>
        Change
      </Button>
      <Button size="sm" variant="danger" onClick={() => setDialog('remove')}>
        Remove
      </Button>
    </>
  ) : (
    <Button size="sm" variant="primary" onClick={() => setDialog('set')}>
      Set a provider
    </Button>
  )
  return (
    <>
      <Section title="Model drafting" hint={isAdmin ? undefined : 'Set by an admin'}>
        <Card name={model?.model ?? 'Off'} actions={isAdmin && actions}>
          {model
            ? `${PROVIDER_NAMES[model.kind]} at ${model.address}, ${model.hasKey ? 'with a stored key' : 'with no key'}`
            : 'Groundplan needs no model. With one, members can also ask it for questions, recommendations, designs and critiques.'}
        </Card>
        {model?.testStatus === 'passed' && <Notice tone="good">The model answered the test.</Notice>}
        {failure && (
          <Notice tone="bad" title="The test failed">
            {failure}
          </Notice>
        )}
      </Section>
      <Section title="Web search" hint="Set by whoever runs Groundplan">
        <Card name={search ? SEARCH_NAMES[search] : 'Off'}>
          {search
            ? 'Checks and the Research can search the web.'
            : 'GROUNDPLAN_SEARXNG_URL or GROUNDPLAN_BRAVE_API_KEY lets checks and the Research search the web.'}
        </Card>
      </Section>
      {dialog === 'set' && <ProviderDialog stored={model} onClose={close} />}
      {dialog === 'remove' && (
        <ConfirmDialog
          title="Remove the model provider"
          description="Its key and its undecided proposals are deleted. What people have accepted stays."
          confirmLabel="Remove"
          progress={remove}
          onConfirm={() => remove.mutate({ workspace }, { onSuccess: close })}
          onClose={close}
        />
      )}
    </>
  )
}
