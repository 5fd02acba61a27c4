import { useState, type ReactNode } from 'react'
import { createTokenAction } from '@/app/w/[workspace]/settings/tokens/actions'
import { CopyRow } from '@/components/repositories/copy-row'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Field, Input, Select } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { newId } from '@/lib/client/new-id'
import { useAction } from '@/lib/client/use-action'
import { roleAllows } from '@/lib/engine/roles'
import { SCOPE_RULES, SCOPES, type TokenScope } from '@/lib/engine/tokens/scopes'
import { AgentSetup } from './agent-setup'

const LIFETIMES = [
  { days: 7, label: 'In 7 days' },
  { days: 30, label: 'In 30 days' },
  { days: 90, label: 'In 90 days' },
  { days: 365, label: 'In a year' },
  { days: 0, label: 'Never' },
]

function ScopeChoice({
  offered,
  scopes,
  onChange,
}: {
  offered: TokenScope[]
  scopes: TokenScope[]
  onChange: (scopes: TokenScope[]) => void
}): ReactNode {
  return (
    <fieldset>
      <legend className="mb-1 font-medium">Scopes</legend>
      {offered.map((scope) => (
        <label key={scope} className="flex min-h-7 items-center gap-2">
          <input
            type="checkbox"
            className="size-4 shrink-0 accent-accent"
            checked={scopes.includes(scope)}
            disabled={scope === 'read'}
            onChange={({ target }) =>
              onChange(target.checked ? [...scopes, scope] : scopes.filter((each) => each !== scope))
            }
          />
          <span className="w-16 shrink-0">{SCOPE_RULES[scope].name}</span>
          <span className="text-xs text-muted">{SCOPE_RULES[scope].allows}</span>
        </label>
      ))}
    </fieldset>
  )
}

export function NewTokenDialog({ server, onClose }: { server: string; onClose: () => void }): ReactNode {
  const { slug: workspace, role } = useWorkspace()
  const offered = SCOPES.filter((scope) => roleAllows(role, SCOPE_RULES[scope].role))
  const [name, setName] = useState('')
  const [scopes, setScopes] = useState<TokenScope[]>(offered.filter((scope) => scope !== 'publish'))
  const [days, setDays] = useState(90)
  const [idempotencyKey] = useState(newId)
  const create = useAction(createTokenAction)

  if (create.data) {
    return (
      <Dialog title="The token is ready" onClose={onClose}>
        <CopyRow label="Token" value={create.data.secret} hint="Copy it now: it is not shown again." />
        <AgentSetup server={server} token={create.data.secret} />
        <DialogActions>
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        </DialogActions>
      </Dialog>
    )
  }
  return (
    <FormDialog
      title="New token"
      description="It acts as you in this workspace, but can never approve anything."
      onClose={onClose}
      submitLabel="Make the token"
      busy={create.isPending}
      error={create.error?.message}
      onSubmit={() => create.mutate({ workspace, idempotencyKey, name, scopes, expiresInDays: days || null })}
    >
      <Field label="Name" hint="Your team sees its changes under this name.">
        {(control) => (
          <Input
            {...control}
            required
            autoComplete="off"
            placeholder="Coding agent"
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        )}
      </Field>
      <ScopeChoice offered={offered} scopes={scopes} onChange={setScopes} />
      <Field label="Expires">
        {(control) => (
          <Select {...control} value={days} onChange={({ target }) => setDays(Number(target.value))}>
            {LIFETIMES.map((lifetime) => (
              <option key={lifetime.days} value={lifetime.days}>
                {lifetime.label}
              </option>
            ))}
          </Select>
        )}
      </Field>
    </FormDialog>
  )
}
