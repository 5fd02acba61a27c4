import { useId, type ReactNode } from 'react'
import { setInboxEmailAction } from '@/app/w/[workspace]/settings/account/actions'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Section } from '@/components/ui/section'
import { Switch } from '@/components/ui/switch'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import { useLoaded } from '@/lib/client/use-read'

export function InboxEmail({ email }: { email: string }): ReactNode {
  const { slug: workspace, name } = useWorkspace()
  const stored = useLoaded('inboxEmail', { workspace })
  const id = useId()
  const hydrated = useHydrated()
  const change = useAction(setInboxEmailAction)
  const isOn = change.isPending ? change.variables.isOn : stored.isOn
  return (
    <Section title="Email">
      <div className="flex items-start gap-2 rounded-lg border p-4">
        <div className="min-w-0 flex-1 space-y-0.5 pr-4">
          <p id={id} className="font-medium">
            Email me what arrives in my inbox
          </p>
          <p id={`${id}-hint`} className="wrap-anywhere text-muted">
            {stored.canSend
              ? `Each new item in ${name} is sent to ${email} once, unless it has been settled by then.`
              : 'This server has no mail set up, so it sends nothing. Whoever runs it can set GROUNDPLAN_SMTP_URL and GROUNDPLAN_MAIL_FROM.'}
          </p>
        </div>
        <span className="text-muted">{isOn ? 'On' : 'Off'}</span>
        <Switch
          aria-labelledby={id}
          aria-describedby={`${id}-hint`}
          checked={isOn}
          disabled={!hydrated || (!stored.canSend && !isOn)}
          onCheckedChange={(wanted) => change.mutate({ workspace, isOn: wanted }, TOAST_ON_ERROR)}
        />
      </div>
    </Section>
  )
}
