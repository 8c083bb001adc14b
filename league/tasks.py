from celery import shared_task

from league.services import chores, jobs


@shared_task
def run_job(job_id: int) -> None:
    jobs.run(job_id)


@shared_task
def tick() -> None:
    chores.tick()
