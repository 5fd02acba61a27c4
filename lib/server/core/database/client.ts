import { PrismaPg } from '@prisma/adapter-pg'
import { environment } from '@/lib/server/core/environment'
import { poolConfig } from './connection'
import { PrismaClient, type Prisma } from './generated/client'

export type Database = PrismaClient
export type Transaction = Prisma.TransactionClient

export function openDatabase(connectionString: string): Database {
  return new PrismaClient({
    adapter: new PrismaPg(poolConfig(connectionString)),
    transactionOptions: { maxWait: 10_000, timeout: 15_000 },
  })
}

// Next loads a module once for each bundle; the global keeps it to one pool a process.
const shared = globalThis as { groundplanDatabase?: Database }

export function database(): Database {
  return (shared.groundplanDatabase ??= openDatabase(environment().databaseUrl))
}
