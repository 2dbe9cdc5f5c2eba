apiVersion: v2
name: lodewright
description: An AI agent for unmodified Minecraft Java servers
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.30.0-0'
keywords: [minecraft, mcp, agent]
