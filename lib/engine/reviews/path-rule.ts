import { z } from 'zod'
import { idSchema, requiredText } from '@/lib/engine/limits'
import { EXCEPT } from './guarded-paths'

export const PATH_RULE_LIMITS = { rules: 100, patterns: 500, members: 20, patternCharacters: 300 } as const

/** A plan that changes one of these paths needs the sign-off of one of these members. */
export const pathRuleSchema = z.object({
  id: z.string(),
  paths: z.array(z.string()),
  /** With the names that they had, for when they have left. */
  members: z.array(z.object({ id: z.string(), name: z.string() })),
  /** Taking CODEOWNERS again replaces it. */
  fromCodeOwners: z.boolean().optional(),
})
export type PathRule = z.output<typeof pathRuleSchema>

const patternSchema = requiredText('A path', PATH_RULE_LIMITS.patternCharacters)
  .trim()
  .transform((text) => text.replaceAll('\\', '/').replace(/^(!?)\.\//, '$1/'))
  .refine(
    (text) => text !== EXCEPT && !/(?:^|[/!])\.\.?(?:\/|$)|\{.*,.*\}|, /.test(text),
    'Write one path on each line, from the top of the repository, such as /src/billing/ or *.sql. The only wildcards are *, ** and ?.',
  )

export const wantedRuleSchema = z.object({
  id: idSchema,
  paths: z
    .array(patternSchema)
    .refine(
      (paths) => paths.some((path) => !path.startsWith(EXCEPT)),
      'Give at least one path that needs the sign-off.',
    ),
  memberIds: z
    .array(idSchema)
    .min(1, 'Choose at least one member.')
    .max(PATH_RULE_LIMITS.members, `A rule can name at most ${PATH_RULE_LIMITS.members} members.`),
  fromCodeOwners: z.boolean().optional(),
})
export type WantedRule = z.output<typeof wantedRuleSchema>
