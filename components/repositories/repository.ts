import type { ReadOutput } from '@/app/api/read/reads'

export type Repository = ReadOutput<'repositories'>[number]
