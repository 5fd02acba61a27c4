import { ensurePrismaClient } from '@/lib/cli/build/prisma-client'

await ensurePrismaClient()
