'use client'

import { useState, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { replaceWebhookSecretAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Button } from '@/components/ui/button'
import { Section } from '@/components/ui/section'
import { Time } from '@/components/ui/time'
import { useAction } from '@/lib/client/use-action'
import { CopyRow } from './copy-row'

export function WebhookSettings({
  repositoryId,
  webhook,
}: {
  repositoryId: string
  webhook: ReadOutput<'repositorySettings'>['webhook']
}): ReactNode {
  const [isReplacing, setReplacing] = useState(false)
  const replace = useAction(replaceWebhookSecretAction)
  const close = (): void => setReplacing(false)
  return (
    <Section
      title="Webhook"
      hint="Add it on GitHub, GitLab, Gitea or Bitbucket for pushes, pull requests and CI results, and each shows here at once."
    >
      <div className="space-y-4 rounded-lg border p-4">
        <CopyRow label="Webhook URL" value={webhook.url} />
        <CopyRow label="Webhook secret" value={webhook.secret} concealed />
        <div className="flex flex-wrap items-center justify-between gap-2">
          <p className="text-xs text-muted">
            {webhook.seenAt ? (
              <>
                Last called <Time at={webhook.seenAt} />.
              </>
            ) : (
              'Not called yet.'
            )}
          </p>
          <Button size="sm" onClick={() => setReplacing(true)}>
            Replace the secret
          </Button>
        </div>
      </div>
      {isReplacing && (
        <ConfirmDialog
          title="Replace the webhook’s secret?"
          description="The host’s calls are refused until you give it the new one."
          confirmLabel="Replace"
          progress={replace}
          onConfirm={() => replace.mutate({ repositoryId }, { onSuccess: close })}
          onClose={close}
        />
      )}
    </Section>
  )
}
