import { keepPreviousData } from '@tanstack/react-query'
import { Plus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { useRead } from '@/lib/client/use-read'
import { tidyFolders } from '@/lib/engine/target/target'
import { liesIn } from '@/lib/text/paths'

const SUGGESTED = 6

/** The chosen folders, and what is being typed for one more. */
export interface FoldersDraft {
  folders: string[]
  typed: string
}

/** Folders of one branch, completed from its real ones. */
export function FoldersField({
  repositoryId,
  targetBranch,
  value: { folders, typed },
  onChange,
}: {
  repositoryId: string
  targetBranch: string
  value: FoldersDraft
  onChange: (draft: FoldersDraft) => void
}): ReactNode {
  const { data, error, isPlaceholderData } = useRead(
    'targetFolders',
    { repositoryId, targetBranch, typed: typed.replace(/\/+$/, '') },
    { placeholderData: keepPreviousData },
  )
  const suggested = (data ?? []).filter((each) => folders.length === 0 || !liesIn(folders, each)).slice(0, SUGGESTED)
  const add = (folder: string): void => onChange({ folders: tidyFolders([...folders, folder]), typed: '' })
  return (
    <Field
      label="Folders"
      hint="Drafts and searches keep to these, and a planned file outside them is pointed out. Choose none for the whole repository."
      error={
        error?.message ?? (typed !== '' && data?.length === 0 ? `No folder on ${targetBranch} is like that.` : null)
      }
    >
      {(control) => (
        <div className="space-y-1.5">
          <ul aria-label="Chosen folders" className="flex flex-wrap gap-1.5 empty:hidden">
            {folders.map((folder) => (
              <li key={folder} className="flex max-w-full items-center rounded-md bg-accent-soft pl-2 text-accent">
                <span className="font-mono text-xs wrap-anywhere">{folder}/</span>
                <IconButton
                  label={`Remove ${folder}`}
                  icon={X}
                  onClick={() => onChange({ folders: folders.filter((other) => other !== folder), typed })}
                />
              </li>
            ))}
          </ul>
          <Input
            {...control}
            className="font-mono text-xs"
            placeholder="Type part of a folder’s path"
            autoComplete="off"
            spellCheck={false}
            maxLength={200}
            value={typed}
            onChange={({ target }) => onChange({ folders, typed: target.value })}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || typed === '') return
              event.preventDefault()
              if (suggested[0] !== undefined && !isPlaceholderData) add(suggested[0])
            }}
          />
          <ul aria-label="Folders in the repository" className="flex min-h-7 flex-wrap gap-1.5">
            {suggested.map((folder) => (
              <li key={folder} className="max-w-full">
                <button
                  type="button"
                  aria-label={`Add ${folder}`}
                  className="flex min-h-7 items-center gap-1 rounded-md border px-2 text-left font-mono text-xs wrap-anywhere hover:bg-hover"
                  onClick={() => add(folder)}
                >
                  <Plus aria-hidden className="size-3 shrink-0 text-muted" />
                  {folder}/
                </button>
              </li>
            ))}
          </ul>
        </div>
      )}
    </Field>
  )
}
