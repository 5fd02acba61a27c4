import { useState, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { setModelProviderAction } from '@/app/w/[workspace]/settings/providers/actions'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Field, Input, Select } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { useAction } from '@/lib/client/use-action'
import { PROVIDER_KINDS, PROVIDER_NAMES, type ProviderKind } from '@/lib/engine/llm/request'

const USUAL_ADDRESSES: Record<ProviderKind, string> = {
  anthropic: 'https://api.anthropic.com/v1',
  'openai-compatible': '',
}

export function ProviderDialog({
  stored,
  onClose,
}: {
  stored: ReadOutput<'providers'>['model']
  onClose: () => void
}): ReactNode {
  const { slug: workspace } = useWorkspace()
  const [kind, setKind] = useState(stored?.kind ?? 'anthropic')
  const [address, setAddress] = useState(stored?.address ?? USUAL_ADDRESSES.anthropic)
  const [model, setModel] = useState(stored?.model ?? '')
  const [key, setKey] = useState('')
  const save = useAction(setModelProviderAction)

  function keyHint(): string {
    if (!stored?.hasKey)
      return `Stored encrypted, and never shown again.${kind === 'anthropic' ? '' : ' A local server may need none.'}`
    return kind === stored.kind && address === stored.address
      ? 'Leave it empty to keep the stored key.'
      : 'The stored key is never sent to another address. Enter the one for this address.'
  }

  function choose(chosen: ProviderKind): void {
    setKind(chosen)
    setAddress(chosen === stored?.kind ? stored.address : USUAL_ADDRESSES[chosen])
  }

  return (
    <FormDialog
      title="Model provider"
      description="Nothing is sent until a member has seen it and says so."
      onClose={onClose}
      submitLabel="Save"
      busy={save.isPending}
      error={save.error?.message}
      onSubmit={() => save.mutate({ workspace, kind, address, model, key }, { onSuccess: onClose })}
    >
      <Field label="Provider">
        {(control) => (
          <Select {...control} value={kind} onChange={({ target }) => choose(target.value as ProviderKind)}>
            {PROVIDER_KINDS.map((each) => (
              <option key={each} value={each}>
                {PROVIDER_NAMES[each]}
              </option>
            ))}
          </Select>
        )}
      </Field>
      <Field
        label="Address"
        hint="It usually ends in /v1. The operator must list an internal host in GROUNDPLAN_INTERNAL_HOSTS."
      >
        {(control) => (
          <Input
            {...control}
            required
            inputMode="url"
            value={address}
            onChange={({ target }) => setAddress(target.value)}
          />
        )}
      </Field>
      <Field label="Model" hint="Its id, as the provider lists it.">
        {(control) => (
          <Input
            {...control}
            required
            autoComplete="off"
            value={model}
            onChange={({ target }) => setModel(target.value)}
          />
        )}
      </Field>
      <Field label="Key" hint={keyHint()}>
        {(control) => (
          <Input
            {...control}
            type="password"
            autoComplete="new-password"
            value={key}
            onChange={({ target }) => setKey(target.value)}
          />
        )}
      </Field>
    </FormDialog>
  )
}
