import { useState, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { connectHostAction } from '@/app/w/[workspace]/settings/repositories/actions'
import type { Repository } from '@/components/repositories/repository'
import { Field, Input } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { Segmented } from '@/components/ui/segmented'
import { useAction } from '@/lib/client/use-action'
import { HOST_KINDS, HOST_NAMES, TOKEN_ADVICE } from '@/lib/engine/hosts/code-host'

const KINDS = HOST_KINDS.map((value) => ({ value, label: value === 'gitea' ? 'Gitea or Forgejo' : HOST_NAMES[value] }))

interface Props {
  repository: Repository
  settings: ReadOutput<'repositorySettings'>
  onClose: () => void
}

export function HostDialog({ repository, settings: { page, hasCredential }, onClose }: Props): ReactNode {
  const known = repository.host ?? page
  const [kind, setKind] = useState(known?.kind ?? 'github')
  const [url, setUrl] = useState(known?.url ?? '')
  const [token, setToken] = useState('')
  const connect = useAction(connectHostAction)
  const canReuse = repository.kind === 'https' && hasCredential
  return (
    <FormDialog
      title="Connect the code host"
      description="Groundplan reads its issues and pull requests. It posts nothing until you turn that on."
      submitLabel="Connect"
      busy={connect.isPending}
      error={connect.error?.message}
      onSubmit={() => connect.mutate({ repositoryId: repository.id, kind, url, token }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Segmented label="Kind of host" value={kind} options={KINDS} onChange={setKind} />
      <Field label="The repository’s page" hint="Its address in your browser. A host of your own works too.">
        {(control) => (
          <Input {...control} required inputMode="url" value={url} onChange={({ target }) => setUrl(target.value)} />
        )}
      </Field>
      <Field
        label="Token"
        hint={`${TOKEN_ADVICE[kind]}${canReuse ? ' Leave it empty to use the token that fetches the repository.' : ''}`}
      >
        {(control) => (
          <Input
            {...control}
            required={!canReuse}
            type="password"
            autoComplete="off"
            value={token}
            onChange={({ target }) => setToken(target.value)}
          />
        )}
      </Field>
    </FormDialog>
  )
}
