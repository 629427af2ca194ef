# Put your own name in place of parley.example.org. docs/hub-settings.md lists the other settings.
url: https://parley.example.org
data: /var/lib/parley
# Caddy, on this machine.
trustProxy: [loopback]
