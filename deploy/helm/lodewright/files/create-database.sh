#!/bin/sh
# The Postgres image runs this once, on an empty volume. The services get a role that owns one database and no more.
psql --no-psqlrc --set ON_ERROR_STOP=1 --username "$POSTGRES_USER" --dbname postgres <<'SQL'
\getenv user APP_USER
\getenv password APP_PASSWORD
\getenv database APP_DATABASE
CREATE ROLE :"user" LOGIN PASSWORD :'password';
CREATE DATABASE :"database" OWNER :"user";
SQL
