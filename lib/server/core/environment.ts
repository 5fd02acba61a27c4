import path from 'node:path'
import { z } from 'zod'
import { accountSettings, accountVariables, requireWholeSets } from '@/lib/server/auth/settings'

/** A timer of over 2³¹ ms fires at once. Times this, a limit of three minutes is still within that. */
const LARGEST_FACTOR = 10_000

function list(separator: string): z.ZodType<string[], string | undefined> {
  return z
    .string()
    .default('')
    .transform((text) =>
      text
        .split(separator)
        .map((item) => item.trim())
        .filter(Boolean),
    )
}

const environmentSchema = z
  .object({
    DATABASE_URL: z.string(),
    GROUNDPLAN_DATA_DIR: z.string(),
    GROUNDPLAN_SECRET: z.string().min(32, 'must be at least 32 characters'),
    GROUNDPLAN_URL: z.url({ protocol: /^https?$/ }),
    GROUNDPLAN_LOCAL_ROOTS: list(path.delimiter),
    /** The launcher sets these two. */
    GROUNDPLAN_OPERATOR_ROOTS: list(path.delimiter),
    GROUNDPLAN_OFFERED_REPOSITORY: z.string().optional(),
    GROUNDPLAN_INTERNAL_HOSTS: list(','),
    GROUNDPLAN_GIT_CA_FILE: z
      .string()
      .refine((file) => path.isAbsolute(file), 'must be an absolute path')
      .optional(),
    GROUNDPLAN_FETCH_MINUTES: z.coerce.number().min(0).default(10),
    GROUNDPLAN_TIME_LIMIT_FACTOR: z.coerce.number().positive().default(1),
    GROUNDPLAN_CONCURRENT_JOBS: z.coerce.number().int().min(1).max(64).default(4),
    GROUNDPLAN_LOG_LEVEL: z.enum(['trace', 'debug', 'info', 'warn', 'error', 'silent']).optional(),
    GROUNDPLAN_METRICS_TOKEN: z.string().min(16, 'must be at least 16 characters').optional(),
    GROUNDPLAN_SEARXNG_URL: z.url({ protocol: /^https?$/ }).optional(),
    GROUNDPLAN_BRAVE_API_KEY: z.string().optional(),
    ...accountVariables.shape,
  })
  .superRefine(requireWholeSets)
  .transform((given) => ({
    ...accountSettings(given),
    databaseUrl: given.DATABASE_URL,
    dataDir: given.GROUNDPLAN_DATA_DIR,
    secret: given.GROUNDPLAN_SECRET,
    /** The address that people open, without a final slash. */
    publicUrl: given.GROUNDPLAN_URL.replace(/\/+$/, ''),
    localRoots: given.GROUNDPLAN_LOCAL_ROOTS,
    operatorRoots: given.GROUNDPLAN_OPERATOR_ROOTS,
    offeredRepository: given.GROUNDPLAN_OFFERED_REPOSITORY,
    internalHosts: given.GROUNDPLAN_INTERNAL_HOSTS,
    gitCaFile: given.GROUNDPLAN_GIT_CA_FILE,
    /** 0 turns scheduled fetches off. */
    fetchMinutes: given.GROUNDPLAN_FETCH_MINUTES,
    /** Multiplies every gate's time limits, for slow machines. */
    timeLimitFactor: Math.min(given.GROUNDPLAN_TIME_LIMIT_FACTOR, LARGEST_FACTOR),
    concurrentJobs: given.GROUNDPLAN_CONCURRENT_JOBS,
    metricsToken: given.GROUNDPLAN_METRICS_TOKEN,
    searxngUrl: given.GROUNDPLAN_SEARXNG_URL,
    braveApiKey: given.GROUNDPLAN_BRAVE_API_KEY,
  }))

export const SETTING_NAMES = Object.keys(environmentSchema.in.shape)

export type Environment = z.output<typeof environmentSchema>

/** An empty variable counts as unset, as compose files and shells often leave them. */
export function parseEnvironment(variables: Record<string, string | undefined>): Environment {
  const given = Object.fromEntries(Object.entries(variables).filter(([, value]) => value !== ''))
  const parsed = environmentSchema.safeParse(given)
  if (parsed.success) return parsed.data
  const problems = parsed.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`)
  throw new Error(`Some settings are wrong. Correct them and start again.\n${problems.join('\n')}`)
}

let parsedOnce: Environment | undefined

export function environment(): Environment {
  return (parsedOnce ??= parseEnvironment(process.env))
}
