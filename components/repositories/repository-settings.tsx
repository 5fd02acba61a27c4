'use client'

import { ArrowLeft } from 'lucide-react'
import { redirect } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { removeRepositoryAction, shareTestFilesAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { HostSettings } from '@/components/hosts/host-settings'
import { useWorkspace } from '@/components/shell/use-workspace'
import { SignOffRules } from '@/components/sign-off-rules/sign-off-rules'
import { Button, ButtonLink } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Section } from '@/components/ui/section'
import { Segmented } from '@/components/ui/segmented'
import { SettingRow, SettingRows } from '@/components/ui/setting-row'
import { paths } from '@/lib/client/paths'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import { useLoaded } from '@/lib/client/use-read'
import { CommitSettings } from './commit-settings'
import { ConnectionSettings } from './connection-settings'
import { GateLevels } from './gate-levels'
import type { Repository } from './repository'
import { RepositoryCard } from './repository-card'
import { WebhookSettings } from './webhook-settings'

const EFFECT = 'Groundplan forgets its copy and any credential. The repository itself is not touched.'

function RemoveRepository({ repository: { id, name, hasPlans } }: { repository: Repository }): ReactNode {
  const [isAsking, setAsking] = useState(false)
  const remove = useAction(removeRepositoryAction)
  return (
    <>
      <SettingRows>
        <SettingRow
          title="Remove this repository"
          detail={hasPlans ? 'It has plans, and can be removed once it has none.' : EFFECT}
        >
          <Button size="sm" variant="danger" disabled={hasPlans} onClick={() => setAsking(true)}>
            Remove
          </Button>
        </SettingRow>
      </SettingRows>
      {isAsking && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          description={EFFECT}
          confirmLabel="Remove"
          progress={remove}
          onConfirm={() => remove.mutate({ repositoryId: id })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  )
}

function TaskSettings({ repository }: { repository: Repository }): ReactNode {
  const set = useAction(shareTestFilesAction)
  const isShared = set.isPending ? set.variables.share : repository.gatePolicy.sharedTests
  return (
    <Section title="Tasks" hint="Plans that have their tasks already stay as they are.">
      <SettingRows>
        <SettingRow
          title="Test files"
          detail={
            isShared
              ? 'Each task adds one named test to its unit’s test file.'
              : 'Each task has a test file of its own, so tasks never overlap there.'
          }
        >
          <Segmented
            label="Test files"
            value={isShared ? 'unit' : 'task'}
            options={[
              { value: 'task', label: 'One a task' },
              { value: 'unit', label: 'One a unit' },
            ]}
            onChange={(chosen) => set.mutate({ repositoryId: repository.id, share: chosen === 'unit' }, TOAST_ON_ERROR)}
          />
        </SettingRow>
      </SettingRows>
    </Section>
  )
}

export function RepositorySettings({ repositoryId }: { repositoryId: string }): ReactNode {
  const { slug: workspace } = useWorkspace()
  const repository = useLoaded('repositories', { workspace }).find(({ id }) => id === repositoryId)
  const settings = useLoaded('repositorySettings', { repositoryId })
  const isHydrated = useHydrated()
  const list = paths.settings(workspace, 'repositories')
  // It has been removed, here or by someone else.
  if (!repository) redirect(list)
  return (
    <fieldset disabled={!isHydrated} className="min-w-0 space-y-6">
      <div className="space-y-2">
        <h2 className="sr-only">{repository.name}</h2>
        <ButtonLink variant="ghost" size="sm" icon={ArrowLeft} href={list} className="-ml-2">
          All repositories
        </ButtonLink>
        <RepositoryCard repository={repository} />
      </div>
      <ConnectionSettings repository={repository} settings={settings} />
      <HostSettings repository={repository} settings={settings} />
      <GateLevels repository={repository} />
      <SignOffRules repository={repository} />
      <TaskSettings repository={repository} />
      <CommitSettings repositoryId={repositoryId} commits={settings.commits} />
      <WebhookSettings repositoryId={repositoryId} webhook={settings.webhook} />
      <RemoveRepository repository={repository} />
    </fieldset>
  )
}
