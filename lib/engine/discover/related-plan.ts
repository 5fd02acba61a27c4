export const RELATED_ACTIONS = ['resume', 'archive', 'delete', 'create-new'] as const
export type RelatedAction = (typeof RELATED_ACTIONS)[number]

/** Another plan about the same thing, on the board or under docs/plans/. */
export interface RelatedPlan {
  /** Null for a file whose name and frontmatter hold no id. */
  key: string | null
  /** Null when it is only in the repository. */
  planId: string | null
  /** Where its file is, or would be once published. */
  file: string
  isPublished: boolean
  title: string
  summary: string
  /** Such as "at Design" or "done". */
  state: string
  reason: string
}

export interface RelatedChoice extends Pick<RelatedPlan, 'key' | 'file' | 'title'> {
  action: RelatedAction
  by: string
}

export interface ExistingPlan {
  action: RelatedAction | 'none'
  path: string | null
}

/** The choice that the Scope's file records: the plan that this one resumes, or else the latest. */
export function existingPlan(choices: RelatedChoice[]): ExistingPlan {
  const choice = choices.find(({ action }) => action === 'resume') ?? choices.at(-1)
  if (!choice) return { action: 'none', path: null }
  return { action: choice.action, path: choice.action === 'create-new' ? null : choice.file }
}

export function choiceInWords({ action, key, title }: Omit<RelatedChoice, 'by'>): string {
  const name = key ? `${key} “${title}”` : `“${title}”`
  const words: Record<RelatedAction, string> = {
    resume: `resumed ${name}, which this plan supersedes`,
    archive: `archived the related plan ${name}`,
    delete: `deleted the related plan ${name}`,
    'create-new': `archived ${name} to start clean`,
  }
  return words[action]
}
