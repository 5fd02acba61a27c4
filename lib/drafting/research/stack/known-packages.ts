import type { StackItem } from '@/lib/engine/artifacts/research'

/** Packages that shape how a change is made. Each is `Name`, or `Name=pattern` where the package is called otherwise. */
const KNOWN: [StackItem['kind'], string][] = [
  [
    'framework',
    String.raw`Next.js=next; Nuxt; SvelteKit=@sveltejs/kit; Astro; React; React Native=react-native; Vue; Svelte; Angular=@angular/core;
    NestJS=@nestjs/core; Express; Koa; Fastify; Hono; Electron; Socket.IO; Django; Django REST framework=djangorestframework; Flask;
    FastAPI; Gin=github.com/gin-gonic/gin; Echo=github.com/labstack/echo.*; chi=github.com/go-chi/chi.*; Fiber=github.com/gofiber/fiber.*;
    Gorilla Mux=github.com/gorilla/mux; Cobra=github.com/spf13/cobra; Axum; Actix Web=actix-web; Rocket; Tokio; Tauri; clap; Rails; Sinatra;
    Laravel=laravel/framework; Symfony=symfony/(?:framework-bundle|console); Spring Boot=org.springframework.boot(?::.*)?;
    Quarkus=io.quarkus.*; Ktor=io.ktor:.*; ASP.NET Core=Microsoft.AspNetCore.*; Qt=qt[56]?; Boost`,
  ],
  [
    'data',
    String.raw`PostgreSQL driver=pg|postgres|psycopg.*|asyncpg|github.com/lib/pq|github.com/jackc/pgx.*|org.postgresql:postgresql|Npgsql.*;
    MySQL driver=mysql2?|mysqlclient|pymysql|github.com/go-sql-driver/mysql; SQLite driver=(?:better-)?sqlite3|rusqlite|github.com/mattn/go-sqlite3;
    Redis client=(?:io)?redis|github.com/(?:go-)?redis/.*|StackExchange.Redis|predis/predis; MongoDB driver=mongodb|pymongo; Mongoose;
    Prisma=prisma|@prisma/client; Drizzle=drizzle-orm; Sequelize; TypeORM; Knex; SQLAlchemy; Alembic; GORM=gorm.io/gorm; Diesel; SQLx;
    Doctrine=doctrine/orm; Hibernate=org.hibernate.*; Flyway=org.flywaydb:.*; Entity Framework Core=Microsoft.EntityFrameworkCore.*`,
  ],
  [
    'service',
    String.raw`Stripe=stripe|github.com/stripe/.*|stripe/stripe-php|Stripe.net; Firebase; Supabase=@supabase/supabase-js;
    AWS SDK=aws-sdk.*|@aws-sdk/.*|boto3|github.com/aws/aws-sdk-go.*; Sentry=@sentry/.*|sentry-.*; Celery; Sidekiq; BullMQ; Bull;
    Kafka client=kafkajs|kafka-python|rdkafka; Elasticsearch client=elasticsearch|@elastic/elasticsearch`,
  ],
  [
    'testing',
    String.raw`Vitest; Jest; Mocha; Playwright=(?:@playwright/test|playwright); Cypress; pytest; Testify=github.com/stretchr/testify;
    RSpec=rspec(?:-rails)?; Minitest; PHPUnit=phpunit/phpunit; Pest=pestphp/pest; JUnit=junit:junit|org.junit.*; xUnit; NUnit;
    GoogleTest=gtest|googletest; Catch2`,
  ],
  ['tooling', 'Vite; webpack; Tailwind CSS=tailwindcss'],
]

const PACKAGES = KNOWN.flatMap(([kind, list]) =>
  list.split(';').map((entry) => {
    const [name = '', pattern = name] = entry.trim().split('=')
    return { name, kind, pattern: new RegExp(`^(?:${pattern})$`, 'i') }
  }),
)

/** `rank` puts a framework before the library that it is built on. */
export function knownPackage(packageName: string): { name: string; kind: StackItem['kind']; rank: number } | null {
  const rank = PACKAGES.findIndex(({ pattern }) => pattern.test(packageName))
  const known = PACKAGES[rank]
  return known ? { name: known.name, kind: known.kind, rank } : null
}
