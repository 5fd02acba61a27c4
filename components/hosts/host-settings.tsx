import { useState, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { disconnectHostAction, setPostingAction } from '@/app/w/[workspace]/settings/repositories/actions'
import type { Repository } from '@/components/repositories/repository'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Section } from '@/components/ui/section'
import { Segmented } from '@/components/ui/segmented'
import { SettingRow, SettingRows } from '@/components/ui/setting-row'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import { audienceOf, STATUS_NAME, type Posting } from '@/lib/engine/hosts/code-host'
import { HostDialog } from './host-dialog'

const WHAT_IS_POSTED =
  'Each pull request that names a plan gets one status, and one comment with the plan’s title, its tasks and files, and who signed it off. A plan’s issue gets a link to it, and members can open draft pull requests.'

function PostingRows({
  repositoryId,
  host,
}: {
  repositoryId: string
  host: NonNullable<Repository['host']>
}): ReactNode {
  const change = useAction(setPostingAction)
  const posting = change.isPending ? change.variables.posting : host.posting
  const choose = (chosen: Posting): void => change.mutate({ repositoryId, posting: chosen }, TOAST_ON_ERROR)
  return (
    <>
      <SettingRow
        title={`Post to ${host.name}`}
        detail={
          <>
            {WHAT_IS_POSTED} <strong className="font-medium text-ink">{audienceOf(host.kind, host.visibility)}</strong>
          </>
        }
      >
        <Segmented
          label={`Post to ${host.name}`}
          value={posting === 'off' ? 'off' : 'plans'}
          options={[
            { value: 'off', label: 'Off' },
            { value: 'plans', label: 'On' },
          ]}
          onChange={choose}
        />
      </SettingRow>
      {posting !== 'off' && (
        <SettingRow
          title="Pull requests that name no plan"
          detail={`A branch rule can require the status “${STATUS_NAME}”. ${
            posting === 'all'
              ? 'These get a passing one, so the rule does not hold them up.'
              : 'These get none, so under such a rule every change needs a plan.'
          }`}
        >
          <Segmented
            label="Pull requests that name no plan"
            value={posting}
            options={[
              { value: 'plans', label: 'No status' },
              { value: 'all', label: 'Pass' },
            ]}
            onChange={choose}
          />
        </SettingRow>
      )}
    </>
  )
}

export function HostSettings({
  repository,
  settings,
}: {
  repository: Repository
  settings: ReadOutput<'repositorySettings'>
}): ReactNode {
  const { id: repositoryId, host } = repository
  const [open, setOpen] = useState<'connect' | 'disconnect' | null>(null)
  const close = (): void => setOpen(null)
  const disconnect = useAction(disconnectHostAction)
  return (
    <Section title="Code host" hint="GitHub, GitLab, Gitea or Forgejo.">
      <SettingRows>
        <SettingRow
          title={host?.name ?? 'Not connected'}
          detail={
            host?.url ??
            'Connect it to start plans from issues, check pull requests against their plans, and complete tasks by merging.'
          }
        >
          <Button size="sm" onClick={() => setOpen('connect')}>
            {host ? 'Change token or address' : 'Connect the code host'}
          </Button>
          {host && (
            <Button size="sm" variant="ghost" onClick={() => setOpen('disconnect')}>
              Disconnect
            </Button>
          )}
        </SettingRow>
        {host && <PostingRows repositoryId={repositoryId} host={host} />}
      </SettingRows>
      {open === 'connect' && <HostDialog repository={repository} settings={settings} onClose={close} />}
      {open === 'disconnect' && host && (
        <ConfirmDialog
          title={`Disconnect ${host.name}?`}
          description="Groundplan forgets the token and stops following pull requests. What it has posted stays there. If a branch rule requires its status, lift that rule too."
          confirmLabel="Disconnect"
          progress={disconnect}
          onConfirm={() => disconnect.mutate({ repositoryId }, { onSuccess: close })}
          onClose={close}
        />
      )}
    </Section>
  )
}
