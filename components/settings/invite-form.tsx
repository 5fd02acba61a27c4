import { Link2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { createInvitationAction } from '@/app/w/[workspace]/settings/members/actions'
import { ROLE_WORDS } from '@/components/accounts/role-words'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Field, Input, Select } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Notice } from '@/components/ui/notice'
import { Section } from '@/components/ui/section'
import { useAction } from '@/lib/client/use-action'
import { useRead } from '@/lib/client/use-read'
import type { Role } from '@/lib/engine/roles'
import { NewLink } from './new-link'
import { RoleSelect } from './role-select'

export function InviteForm(): ReactNode {
  const { slug } = useWorkspace()
  const hydrated = useHydrated()
  const [email, setEmail] = useState('')
  const [role, setRole] = useState<Role>('member')
  const [days, setDays] = useState(7)
  const invite = useAction(createInvitationAction)
  const open = useRead('invitations', { workspace: slug }).data
  const made = invite.data && open?.some(({ id }) => id === invite.data.id) !== false ? invite.data : null

  return (
    <Section title="Invite a teammate" hint="A link lets one address in">
      <Form
        className="space-y-3 rounded-lg border p-4"
        onSubmit={() => invite.mutate({ workspace: slug, email, role, days }, { onSuccess: () => setEmail('') })}
      >
        <fieldset disabled={!hydrated} className="grid grid-cols-2 items-end gap-3 sm:grid-cols-[1fr_7rem_7rem_auto]">
          <Field label="Email" className="max-sm:col-span-2">
            {(control) => (
              <Input
                {...control}
                inputMode="email"
                autoComplete="off"
                value={email}
                onChange={(event) => setEmail(event.target.value)}
              />
            )}
          </Field>
          <Field label="Role">
            {(control) => <RoleSelect {...control} className="w-full" value={role} onChoose={setRole} />}
          </Field>
          <Field label="Expires in">
            {(control) => (
              <Select
                {...control}
                className="w-full"
                value={days}
                onChange={(event) => setDays(Number(event.target.value))}
              >
                <option value={1}>1 day</option>
                <option value={7}>7 days</option>
                <option value={30}>30 days</option>
              </Select>
            )}
          </Field>
          <Button type="submit" variant="primary" icon={Link2} busy={invite.isPending} className="max-sm:col-span-2">
            Create link
          </Button>
        </fieldset>
        <p className="text-xs text-muted">{ROLE_WORDS[role].can}</p>
        {invite.error && <Notice tone="bad">{invite.error.message}</Notice>}
        {made && (
          <NewLink
            key={made.id}
            link={made.link}
            label="Invitation link"
            hint={`Copy it now, as it is not shown again, and send it to ${invite.variables?.email.trim() ?? 'them'} alone.`}
            className="border-t pt-3"
          />
        )}
      </Form>
    </Section>
  )
}
