"""The measurements that run inside a site's own process."""
