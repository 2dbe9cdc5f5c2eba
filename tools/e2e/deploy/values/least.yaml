image: { repository: registry.example.com/lodewright }
