#!/usr/bin/env node
// npm links this file at install time, before there is a bundle to link.
import '../../../dist/cli/main.js';
