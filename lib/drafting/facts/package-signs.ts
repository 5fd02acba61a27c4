import type { FactTopic } from '@/lib/engine/engineering/facts'

/**
 * What a package shows: a topic, the catalogue's option, and entries `Name` or `Name=pattern`.
 * Within a topic, a framework stands before what it is built on.
 */
const SIGNS: [FactTopic, string | null, string][] = [
  [
    'back-end',
    'one-application',
    String.raw`NestJS=@nestjs/core; Django; Rails; Laravel=laravel/framework; Symfony=symfony/framework-bundle;
    Spring Boot=org\.springframework\.boot(?::spring-boot-starter-web.*)?; Quarkus=io\.quarkus.*; Ktor=io\.ktor:ktor-server.*;
    ASP.NET Core=Microsoft\.AspNetCore; FastAPI; Flask; Sinatra; Express; Fastify; Koa; Hono; Gin=github\.com/gin-gonic/gin;
    Echo=github\.com/labstack/echo.*; chi=github\.com/go-chi/chi.*; Fiber=github\.com/gofiber/fiber.*;
    Gorilla Mux=github\.com/gorilla/mux; Axum; Actix Web=actix-web; Rocket; Drogon; Crow`,
  ],
  [
    'data-store',
    'postgres',
    String.raw`Postgres=pg|postgres|postgresql|@neondatabase/serverless|@vercel/postgres|psycopg.*|asyncpg|tokio-postgres|libpqxx|github\.com/lib/pq|github\.com/jackc/pgx.*|gorm\.io/driver/postgres|org\.postgresql:postgresql|Npgsql.*`,
  ],
  [
    'data-store',
    'mysql',
    String.raw`MySQL=mysql2?|trilogy|mysqlclient|pymysql|@planetscale/database|github\.com/go-sql-driver/mysql|gorm\.io/driver/mysql|.*:mysql-connector-j.*|Pomelo\.EntityFrameworkCore\.MySql`,
  ],
  ['data-store', null, String.raw`SQL Server=mssql|Microsoft\.EntityFrameworkCore\.SqlServer|.*:mssql-jdbc`],
  [
    'data-store',
    'mongodb',
    String.raw`MongoDB=mongodb|mongoose|pymongo|mongoid|go\.mongodb\.org/mongo-driver.*|MongoDB\.Driver|.*:spring-boot-starter-data-mongodb`,
  ],
  [
    'data-store',
    'sqlite',
    String.raw`SQLite=(?:better-)?sqlite3|aiosqlite|rusqlite|github\.com/mattn/go-sqlite3|modernc\.org/sqlite|gorm\.io/driver/sqlite|org\.xerial:sqlite-jdbc|Microsoft\.EntityFrameworkCore\.Sqlite`,
  ],
  [
    'data-access',
    null,
    String.raw`Prisma=@prisma/client; Drizzle=drizzle-orm; Sequelize; TypeORM; Knex; Kysely; Mongoose; SQLAlchemy=(?:flask-)?sqlalchemy;
    SQLModel; GORM=gorm\.io/gorm; Diesel; SQLx; SeaORM=sea-orm; Doctrine=doctrine/orm; Hibernate=org\.hibernate\.orm:.*|org\.hibernate:hibernate-core;
    Spring Data JPA=.*:spring-boot-starter-data-jpa; Entity Framework Core=(?:Microsoft|Npgsql)\.EntityFrameworkCore.*; Dapper`,
  ],
  [
    'front-end',
    'web-app',
    'Next.js=next; Nuxt; SvelteKit=@sveltejs/kit; Remix=@remix-run/react; Astro; Angular=@angular/core; React=react-dom; Vue; Svelte',
  ],
  ['front-end', 'phone-app', 'React Native=react-native'],
  ['front-end', 'server-pages', 'Hotwire=turbo-rails; Thymeleaf=.*:spring-boot-starter-thymeleaf'],
  ['front-end', null, 'Electron; Tauri; Qt=qt[56]?'],
  [
    'access',
    'sign-in-service',
    String.raw`Clerk=@clerk/.*; Auth0=@auth0/.*|auth0(?:-python)?; Supabase Auth=@supabase/(?:ssr|auth-.*); Keycloak=keycloak-(?:js|connect)`,
  ],
  [
    'access',
    'sign-in-library',
    String.raw`NextAuth=next-auth; Auth.js=@auth/.*; Better Auth=better-auth; Lucia; Passport; Devise; Rodauth=rodauth.*; Sorcery; OmniAuth;
    django-allauth; Flask-Login; FastAPI Users=fastapi-users; Laravel Fortify=laravel/(?:fortify|jetstream); Laravel Sanctum=laravel/sanctum;
    Symfony Security=symfony/security-bundle; Spring Security=.*:spring-boot-starter-security; axum-login;
    ASP.NET Core Identity=Microsoft\.AspNetCore\.Identity.*; Goth=github\.com/markbates/goth`,
  ],
  [
    'api-style',
    'graphql',
    String.raw`a GraphQL API=@apollo/server|apollo-server.*|graphql-yoga|@nestjs/graphql|graphene.*|strawberry-graphql|async-graphql|github\.com/99designs/gqlgen|HotChocolate.*|.*:spring-boot-starter-graphql`,
  ],
  ['api-style', null, String.raw`tRPC=@trpc/server`],
  [
    'api-style',
    'rest',
    String.raw`Django REST framework=djangorestframework; Django Ninja=django-ninja; Grape; API Platform=api-platform/.*`,
  ],
  [
    'background-jobs',
    'database-queue',
    String.raw`Solid Queue=solid_queue; GoodJob=good_job; Delayed Job=delayed_job.*; pg-boss; Graphile Worker=graphile-worker;
    Procrastinate; River=github\.com/riverqueue/river; Hangfire=Hangfire.*; JobRunr=org\.jobrunr:.*`,
  ],
  [
    'background-jobs',
    'queue-server',
    String.raw`Sidekiq; Resque; Celery; RQ=(?:django-)?rq; Dramatiq; Huey; BullMQ; Bull; Asynq=github\.com/hibiken/asynq;
    Laravel Horizon=laravel/horizon; Symfony Messenger=symfony/messenger`,
  ],
  ['background-jobs', null, String.raw`Inngest; Trigger.dev=@trigger\.dev/sdk; Temporal=temporalio|@temporalio/.*`],
  [
    'background-jobs',
    'timed-task',
    String.raw`node-cron; APScheduler; Whenever; Quartz=quartz|.*:spring-boot-starter-quartz; robfig/cron=github\.com/robfig/cron.*`,
  ],
  [
    'email',
    'email-service',
    String.raw`Postmark=postmark(?:-rails|er)?; SendGrid=@sendgrid/mail|sendgrid.*; Resend; Mailgun=mailgun.*; Amazon SES=@aws-sdk/client-ses.*;
    Anymail=django-anymail`,
  ],
  [
    'email',
    null,
    String.raw`Nodemailer; Flask-Mail; MailKit; lettre; Symfony Mailer=symfony/mailer; Spring Mail=.*:spring-boot-starter-mail`,
  ],
  ['texts', 'text-service', 'Twilio=twilio(?:-ruby)?; Vonage=vonage|@vonage/server-sdk'],
  [
    'payments',
    'hosted-checkout',
    String.raw`Stripe=stripe|dj-stripe|async-stripe|github\.com/stripe/.*|stripe/stripe-php|laravel/cashier|Stripe\.net|com\.stripe:.*;
    Braintree; PayPal=@paypal/.*; Paddle=@paddle/.*`,
  ],
  [
    'integrations',
    null,
    String.raw`Slack=@slack/.*|slack[-_]sdk; OpenAI; Anthropic=anthropic|@anthropic-ai/sdk; Algolia=algoliasearch;
    Elasticsearch=elasticsearch|@elastic/elasticsearch; Firebase=firebase(?:-admin)?; Supabase=supabase|@supabase/supabase-js;
    Amazon Web Services=aws-sdk.*|@aws-sdk/.*|boto3|github\.com/aws/aws-sdk-go.*; Sentry=sentry|@sentry/.*|sentry-.*;
    Redis=(?:io)?redis|github\.com/(?:go-)?redis/.*|StackExchange\.Redis|predis/predis; Kafka=kafkajs|kafka-python|rdkafka`,
  ],
  [
    'testing',
    'code-tests',
    String.raw`Vitest; Jest; Mocha; pytest; RSpec=rspec(?:-rails)?; Minitest; Pest=pestphp/pest; PHPUnit=phpunit/phpunit;
    JUnit=junit:junit|org\.junit.*|.*:spring-boot-starter-test; xUnit; NUnit; Testify=github\.com/stretchr/testify; GoogleTest=gtest|googletest; Catch2`,
  ],
  ['testing', 'browser-tests', 'Playwright=@playwright/test|pytest-playwright; Cypress; Capybara'],
]

export const PACKAGE_SIGNS = SIGNS.flatMap(([topic, option, list]) =>
  list.split(';').map((entry) => {
    const [name = '', pattern = name] = entry.trim().split('=')
    return { topic, option, name, pattern: new RegExp(`^(?:${pattern})$`, 'i') }
  }),
)

/** Compiled away, and so listed for development by custom. They count once the product has files of their kind. */
export const COMPILED_FROM: Partial<Record<string, RegExp>> = {
  Svelte: /\.svelte$/,
  SvelteKit: /\+page\.svelte$/,
  Vue: /\.vue$/,
  Nuxt: /nuxt\.config\.\w+$/,
  Astro: /\.astro$/,
  React: /\.[jt]sx$/,
}
