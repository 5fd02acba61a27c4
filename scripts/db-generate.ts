import { generatePrismaClient } from '@/lib/cli/build/prisma-client'

await generatePrismaClient()
